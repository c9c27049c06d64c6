package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.publish.Shape;
import io.github.gdsspring.publish.StoredResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/**
 * A copy of one record node, to be changed and saved under the name's {@link ResultLock}. CHANGELOG.md has its format.
 * Its keys have a prefix, so that no query or check on the application's own properties meets them.
 */
public final class ResultRecord {

    static final String KEY = "gdsKey";

    private static final long VERSION = 1;
    private static final int MOST_UNFINISHED = 100;

    private final ResultName name;
    private final Map<String, Value> values = new HashMap<>();

    /** Makes the record of a name that has none yet. */
    ResultRecord(ResultName name) {
        this.name = name;
        set(KEY, name.key());
        set("gdsVersion", VERSION);
        set("gdsKind", name.kind().name());
        set("gdsName", name.name());
    }

    static ResultRecord of(Value node) {
        if (node.get("gdsVersion", VERSION) > VERSION) {
            throw new InvalidDataAccessApiUsageException(
                    "The record of '%s' was written by a newer release of gds-spring. Upgrade this application too."
                            .formatted(node.get("gdsName", "")));
        }
        ResultRecord record = new ResultRecord(new ResultName(
                StoredResult.Kind.valueOf(node.get("gdsKind").asString()),
                node.get("gdsName").asString()));
        record.values.putAll(node.asMap(value -> value));
        return record;
    }

    public ResultName name() {
        return name;
    }

    /** Returns the labels whose nodes it covers. An empty one stands for nodes without labels. */
    public Set<String> labels() {
        return texts("gdsLabels");
    }

    /** Returns the digests of the scopes that it covers on labels where other nodes have values that are no result. */
    public Set<String> scopes() {
        return texts("gdsScopes");
    }

    public void cover(Collection<String> labels, Collection<String> scopes) {
        addTexts("gdsLabels", labels);
        addTexts("gdsScopes", scopes);
    }

    /** Returns the properties that runs have stored on its relationships. */
    public Set<String> relationshipProperties() {
        return texts("gdsProperties");
    }

    public void addRelationshipProperties(Collection<String> properties) {
        addTexts("gdsProperties", properties);
    }

    /** Returns the type that leads from members to community nodes, if this is the record of that type or of those nodes. */
    public @Nullable String memberType() {
        return text("gdsMemberType");
    }

    public void setMemberType(String type) {
        set("gdsMemberType", type);
    }

    public boolean isAdopted() {
        return get("gdsAdopted").asBoolean(false);
    }

    public void markAdopted() {
        set("gdsAdopted", true);
    }

    /** Returns a community id that has never been used under this name. */
    public long takeId() {
        long id = get("gdsNextId").asLong(1);
        set("gdsNextId", Math.incrementExact(id));
        return id;
    }

    /** Moves the counter past an id that did not come from it. */
    public void skipId(long id) {
        set("gdsNextId", Math.max(get("gdsNextId").asLong(1), Math.min(id, Long.MAX_VALUE - 1) + 1));
    }

    /** Returns the labels on which it holds community ids that last. */
    public Set<String> lastingLabels() {
        return texts("gdsLasting");
    }

    public void changeLastingLabels(Collection<String> added, Collection<String> removed) {
        Set<String> labels = new TreeSet<>(lastingLabels());
        labels.addAll(added);
        labels.removeAll(removed);
        set("gdsLasting", labels.isEmpty() ? null : labels);
    }

    /** Tells whether integers may have been stored that the counter has not been moved past. */
    public boolean hasUncountedIds() {
        return get("gdsUncounted").asBoolean(false);
    }

    public void setUncountedIds(boolean uncounted) {
        set("gdsUncounted", uncounted);
    }

    /** Notes a run. Its scope is listed as unfinished unless it has an end. */
    public void setLastRun(StoredResult.Run run) {
        set("gdsApplication", run.application());
        set("gdsJob", run.job());
        set("gdsGraph", run.graph());
        set("gdsVerb", run.verb());
        set("gdsProcedure", run.procedure());
        set("gdsScope", run.scope());
        set("gdsStartedAt", run.startedAt());
        set("gdsFinishedAt", run.finishedAt());
        Shape shape = run.shape();
        set(
                "gdsCounts",
                shape == null
                        ? null
                        : List.of(shape.count(), shape.coveredNodes(), shape.nodesInScope(), shape.communities()));
        set("gdsMeanScore", shape == null || Double.isNaN(shape.meanScore()) ? null : shape.meanScore());
        List<String> unfinished = new ArrayList<>(texts("gdsUnfinished"));
        unfinished.remove(run.scope());
        if (run.finishedAt() == null) {
            unfinished.add(run.scope());
        }
        set("gdsUnfinished", unfinished.subList(Math.max(0, unfinished.size() - MOST_UNFINISHED), unfinished.size()));
    }

    /** Forgets the interrupted runs, after one that has covered all their scopes. */
    public void clearUnfinished() {
        set("gdsUnfinished", List.of());
    }

    public StoredResult describe() {
        List<String> unfinished = List.copyOf(texts("gdsUnfinished"));
        return new StoredResult(
                name.name(), name.kind(), List.copyOf(labels()), unfinished.isEmpty(), unfinished, lastRun());
    }

    Map<String, Value> values() {
        return values;
    }

    private StoredResult.@Nullable Run lastRun() {
        if (get("gdsStartedAt").isNull()) {
            return null;
        }
        boolean finished = !get("gdsFinishedAt").isNull();
        List<Long> counts = get("gdsCounts").asList(Value::asLong, List.of());
        return new StoredResult.Run(
                get("gdsApplication").asString(),
                text("gdsJob"),
                get("gdsGraph").asString(),
                get("gdsVerb").asString(),
                get("gdsProcedure").asString(),
                get("gdsScope").asString(),
                time("gdsStartedAt"),
                finished ? time("gdsFinishedAt") : null,
                finished
                        ? new Shape(
                                counts.get(0),
                                counts.get(1),
                                counts.get(2),
                                get("gdsMeanScore").asDouble(Double.NaN),
                                counts.get(3))
                        : null);
    }

    private Instant time(String key) {
        return get(key).asZonedDateTime().toInstant();
    }

    private @Nullable String text(String key) {
        return get(key).isNull() ? null : get(key).asString();
    }

    private Set<String> texts(String key) {
        return new LinkedHashSet<>(get(key).asList(Value::asString, List.of()));
    }

    private void addTexts(String key, Collection<String> more) {
        Set<String> all = new TreeSet<>(texts(key));
        all.addAll(more);
        set(key, all);
    }

    private Value get(String key) {
        return values.getOrDefault(key, Values.NULL);
    }

    private void set(String key, @Nullable Object value) {
        values.put(key, Values.value(Parameters.convert(value)));
    }
}
