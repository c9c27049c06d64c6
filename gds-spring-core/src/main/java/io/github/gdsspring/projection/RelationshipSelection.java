package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * The relationships of one type in a projection. Only those between projected nodes are loaded.
 *
 * @param name the type in the graph
 * @param type the type in the database
 * @param orientation their direction in the graph
 * @param properties the properties to load
 * @param filters conditions that a relationship must all meet
 * @param flags the remaining choices
 */
@CheckReturnValue
public record RelationshipSelection(
        String name,
        String type,
        Orientation orientation,
        List<Property> properties,
        List<Filter> filters,
        Set<Flag> flags) {

    public RelationshipSelection {
        Assert.hasText(name, "A relationship type must not be empty");
        Assert.hasText(type, "A relationship type must not be empty");
        ProjectionLimits.require(name, properties, filters);
        if (properties.stream().anyMatch(property -> property.conversion() == Property.Conversion.TO_INTEGER)) {
            throw new InvalidOptionException(
                    "A property of the relationships '%s' has toInteger(), but a graph holds only floats there. Leave it out."
                            .formatted(name));
        }
        properties = Lists.distinctlyNamed(properties, Property::name, "property");
        filters = List.copyOf(filters);
        flags = Set.copyOf(flags);
        for (Property property : properties) {
            if (property.defaultValue() instanceof List) {
                throw new InvalidOptionException("The default of '%s' is a list, but relationships hold only numbers."
                        .formatted(property.name()));
            }
        }
    }

    static RelationshipSelection of(String type) {
        return new RelationshipSelection(type, type, Orientation.NATURAL, List.of(), List.of(), Set.of());
    }

    /** Lets algorithms follow the relationships both ways. */
    public RelationshipSelection undirected() {
        return orientation(Orientation.UNDIRECTED);
    }

    /** Turns the relationships round. */
    public RelationshipSelection reversed() {
        return orientation(Orientation.REVERSE);
    }

    /** Sets the direction. */
    public RelationshipSelection orientation(Orientation direction) {
        return new RelationshipSelection(name, type, direction, properties, filters, flags);
    }

    /** Loads a property. An algorithm that weighs by it refuses to run if a relationship lacks it. */
    public RelationshipSelection property(String property) {
        return property(Property.named(property));
    }

    /** Loads a property, with the value for relationships that lack it. */
    public RelationshipSelection property(String property, double defaultValue) {
        return property(Property.named(property).defaultValue(defaultValue));
    }

    /** Loads a property. */
    public RelationshipSelection property(Property property) {
        return new RelationshipSelection(name, type, orientation, Lists.plus(properties, property), filters, flags);
    }

    /** Merges parallel relationships into one that has the sum of this property. */
    public RelationshipSelection sum(String property) {
        return property(Property.named(property).aggregation(Aggregation.SUM));
    }

    /** As {@link #sum(String)}, with the value for relationships that lack the property. */
    public RelationshipSelection sum(String property, double defaultValue) {
        return property(Property.named(property).defaultValue(defaultValue).aggregation(Aggregation.SUM));
    }

    /** Merges parallel relationships into one that has the least value of this property. */
    public RelationshipSelection min(String property) {
        return property(Property.named(property).aggregation(Aggregation.MIN));
    }

    /** Merges parallel relationships into one that has the greatest value of this property. */
    public RelationshipSelection max(String property) {
        return property(Property.named(property).aggregation(Aggregation.MAX));
    }

    /** Merges parallel relationships into one that has their number under this name. */
    public RelationshipSelection count(String graphName) {
        return property(Property.named(Projection.ALL).as(graphName).aggregation(Aggregation.COUNT));
    }

    /** Merges parallel relationships into one. A property without an aggregation keeps one of its values. */
    public RelationshipSelection distinct() {
        return with(Flag.DISTINCT);
    }

    /** Keeps only the relationships that meet this condition too. It is applied before any merging. */
    public RelationshipSelection where(Filter filter) {
        return new RelationshipSelection(name, type, orientation, properties, Lists.plus(filters, filter), flags);
    }

    /** Gives the type another name in the graph, so that one stored type can be projected in two ways. */
    public RelationshipSelection as(String graphName) {
        return new RelationshipSelection(graphName, type, orientation, properties, filters, flags);
    }

    /** Accepts that the database may never have seen the type; there are then no such relationships. */
    public RelationshipSelection optional() {
        return with(Flag.OPTIONAL);
    }

    /** Also indexes the relationships by their end, which a few algorithms need. It doubles their memory. */
    public RelationshipSelection indexInverse() {
        return with(Flag.INDEX_INVERSE);
    }

    /** Tells whether parallel relationships become one. */
    public boolean mergesParallel() {
        return flags.contains(Flag.DISTINCT)
                || properties.stream().anyMatch(property -> property.aggregation() != Aggregation.NONE);
    }

    private RelationshipSelection with(Flag flag) {
        Set<Flag> all = EnumSet.of(flag);
        all.addAll(flags);
        return new RelationshipSelection(name, type, orientation, properties, filters, all);
    }

    /** The choices that are either on or off. */
    public enum Flag {
        DISTINCT,
        OPTIONAL,
        INDEX_INVERSE
    }
}
