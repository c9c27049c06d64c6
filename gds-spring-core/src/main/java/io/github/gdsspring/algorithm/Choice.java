package io.github.gdsspring.algorithm;

/** An enum constant that GDS spells in its own way. */
interface Choice {

    /** Returns the text that GDS takes for this constant. */
    String gdsName();
}
