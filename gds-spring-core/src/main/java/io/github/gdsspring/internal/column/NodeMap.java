package io.github.gdsspring.internal.column;

import it.unimi.dsi.fastutil.chars.CharArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A map from ids to numbers from 0, at four bytes for each id where they lie close together and up to nine elsewhere. */
public final class NodeMap {

    public static final int ABSENT = -1;

    private static final int PAGE_IDS = 4096;
    private static final long BYTES_PER_PAGE = 200;
    private static final long BYTES_PER_SCATTERED_ID = 9;

    private final Long2ObjectOpenHashMap<Page> pages = new Long2ObjectOpenHashMap<>();
    private long bytes;

    /** Returns the most that so many ids take, if all are below the limit. */
    public static long estimate(long ids, long limit) {
        return Math.min(ids * BYTES_PER_SCATTERED_ID, limit * 4) + Math.min(ids, limit / PAGE_IDS + 1) * BYTES_PER_PAGE;
    }

    public int get(long id) {
        Page page = pages.get(id / PAGE_IDS);
        return page == null ? ABSENT : page.get((char) (id % PAGE_IDS));
    }

    public void put(long id, int value) {
        Page page = pages.get(id / PAGE_IDS);
        if (page == null) {
            page = new Page();
            pages.put(id / PAGE_IDS, page);
        } else {
            bytes -= page.bytes();
        }
        page.put((char) (id % PAGE_IDS), value);
        bytes += page.bytes();
    }

    /** Visits the ids in no particular order. */
    public void forEachId(LongConsumer action) {
        pages.long2ObjectEntrySet().forEach(page -> page.getValue().forEachId(page.getLongKey() * PAGE_IDS, action));
    }

    public long bytes() {
        return bytes;
    }

    private static final class Page {

        /** The offsets that have a value, ascending; null once there is a place for every offset. */
        private @Nullable CharArrayList offsets = new CharArrayList();

        private IntArrayList values = new IntArrayList();

        int get(char offset) {
            int index = indexOf(offset);
            return index < 0 ? ABSENT : values.getInt(index);
        }

        void put(char offset, int value) {
            int index = indexOf(offset);
            if (offsets == null || index >= 0) {
                values.set(index, value);
                return;
            }
            offsets.add(-index - 1, offset);
            values.add(-index - 1, value);
            if (offsets.size() * BYTES_PER_SCATTERED_ID > 4 * PAGE_IDS) {
                int[] all = new int[PAGE_IDS];
                Arrays.setAll(all, each -> get((char) each));
                values = IntArrayList.wrap(all);
                offsets = null;
            }
        }

        void forEachId(long first, LongConsumer action) {
            for (int index = 0; index < values.size(); index++) {
                if (values.getInt(index) != ABSENT) {
                    action.accept(first + (offsets == null ? index : offsets.getChar(index)));
                }
            }
        }

        long bytes() {
            return BYTES_PER_PAGE + values.size() * (offsets == null ? 4 : BYTES_PER_SCATTERED_ID);
        }

        private int indexOf(char offset) {
            return offsets == null ? offset : Arrays.binarySearch(offsets.elements(), 0, offsets.size(), offset);
        }
    }
}
