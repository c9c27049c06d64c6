/** Machine learning: pipelines as immutable values, the models that they train, and those models' predictions. */
@NullMarked
package io.github.gdsspring.pipeline;

import org.jspecify.annotations.NullMarked;
