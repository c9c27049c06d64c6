package io.github.gdsspring.publish;

/**
 * What became of the communities in scope, summed over all levels.
 *
 * @param kept those that have an id which was stored before
 * @param created those that have a new id
 * @param ended the stored ids that no community has any more. An id that was only on deleted nodes is not counted.
 */
public record CommunityCounts(long kept, long created, long ended) {

    /** The counts of a result without communities. */
    public static final CommunityCounts NONE = new CommunityCounts(0, 0, 0);
}
