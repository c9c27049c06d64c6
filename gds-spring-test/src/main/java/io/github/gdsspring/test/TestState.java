package io.github.gdsspring.test;

/** A bean of the slice that forgets the last test. It lets the extension reset what needs an optional library. */
interface TestState {

    void reset();
}
