package io.github.gdsspring.internal.server;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.neo4j.driver.summary.GqlStatusObject;
import org.neo4j.driver.summary.QueryType;
import org.neo4j.driver.summary.ResultSummary;

/**
 * What the server says of a query before running it.
 *
 * @param columns the columns that it returns
 * @param writes whether it changes the database
 * @param unknownNames the names in it that the database has never seen
 */
public record Explanation(List<String> columns, boolean writes, Map<NameKind, Set<String>> unknownNames) {

    private static final Map<String, NameKind> WARNINGS =
            Map.of("01N50", NameKind.LABEL, "01N51", NameKind.TYPE, "01N52", NameKind.PROPERTY);

    private static final Pattern QUOTED = Pattern.compile("`(.+?)` does not exist", Pattern.DOTALL);

    public Set<String> unknown(NameKind kind) {
        return unknownNames.getOrDefault(kind, Set.of());
    }

    static Explanation of(List<String> columns, ResultSummary summary) {
        Map<NameKind, Set<String>> unknown = new HashMap<>();
        for (GqlStatusObject status : summary.gqlStatusObjects()) {
            NameKind kind = WARNINGS.get(status.gqlStatus());
            Matcher name = QUOTED.matcher(status.statusDescription());
            if (kind != null && name.find()) {
                unknown.computeIfAbsent(kind, key -> new TreeSet<>())
                        .add(name.group(1).replace("``", "`"));
            }
        }
        return new Explanation(columns, summary.queryType() != QueryType.READ_ONLY, unknown);
    }
}
