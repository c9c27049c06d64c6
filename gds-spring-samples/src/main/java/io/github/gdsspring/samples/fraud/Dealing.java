package io.github.gdsspring.samples.fraud;

/** All the transfers, or all the complaints, from one account to another. */
public record Dealing(String source, String target, boolean complaint, double amount) {}
