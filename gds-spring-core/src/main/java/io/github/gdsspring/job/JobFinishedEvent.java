package io.github.gdsspring.job;

/**
 * Published on a job's thread when it has ended in any way and released its lock, in the instance that ran it. A job
 * that did not succeed may still have written part of its results.
 *
 * @param job the finished job
 */
public record JobFinishedEvent(Job<?> job) {}
