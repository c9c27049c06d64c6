package io.github.gdsspring.internal.rows;

import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.internal.run.NumberChecks;
import java.util.List;

/** Looks for NaN and infinity in a chunk, before any of its rows is handed over. */
final class ChunkNumbers {

    private ChunkNumbers() {}

    static void requireFinite(RowQuery query, Chunk chunk) {
        NumberChecks checks = query.call().numberChecks();
        List<String> fields = query.fields();
        for (Column column : query.columns().all()) {
            int field = fields.indexOf(column.name());
            if (checks == null || field < 0 || !checks.covers(column)) {
                continue;
            }
            for (int row = 0; row < chunk.size(); row++) {
                if (!NumberChecks.isFinite(chunk.get(field, row))) {
                    throw checks.failure(column.name(), nodesIn(query, chunk, row));
                }
            }
        }
    }

    private static List<Long> nodesIn(RowQuery query, Chunk chunk, int row) {
        return query.columns().names(column -> column.kind() == AlgorithmSpec.Kind.NODE).stream()
                .map(query.fields()::indexOf)
                .filter(field -> field >= 0)
                .map(field -> chunk.get(field, row).asLong())
                .toList();
    }
}
