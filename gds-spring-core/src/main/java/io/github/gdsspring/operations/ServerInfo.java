package io.github.gdsspring.operations;

/**
 * The server that graphs are projected on.
 *
 * @param gdsVersion the version of its plugin
 * @param licensed whether GDS has an Enterprise licence
 * @param heapBytes its maximum heap
 * @param processors its cores
 */
public record ServerInfo(String gdsVersion, boolean licensed, long heapBytes, int processors) {}
