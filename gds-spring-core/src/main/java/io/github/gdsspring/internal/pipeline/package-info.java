/** Trains a pipeline on a graph, and reads the server's answer into a model. */
@NullMarked
package io.github.gdsspring.internal.pipeline;

import org.jspecify.annotations.NullMarked;
