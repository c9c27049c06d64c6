package io.github.gdsspring.algorithm;

import io.github.gdsspring.internal.option.OptionValues;

/** Lets the public enums say how GDS spells them without naming an internal type. */
interface Choice extends OptionValues.Spelled {}
