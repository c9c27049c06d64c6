package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.List;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * The nodes of one label in a projection.
 *
 * @param name the label in the graph
 * @param label the label in the database
 * @param properties the properties to load
 * @param filters conditions that a node must all meet
 * @param isOptional whether the database may never have seen the label
 */
@CheckReturnValue
public record NodeSelection(
        String name, String label, List<Property> properties, List<Filter> filters, boolean isOptional) {

    public NodeSelection {
        Assert.hasText(name, "A label must not be empty");
        Assert.hasText(label, "A label must not be empty");
        ProjectionLimits.require(name, properties, filters);
        properties = Lists.distinctlyNamed(properties, Property::name, "property");
        filters = List.copyOf(filters);
        if (properties.stream().anyMatch(property -> property.aggregation() != Aggregation.NONE)) {
            throw new InvalidOptionException(
                    "A property of the nodes '%s' has an aggregation, which only relationships take.".formatted(name));
        }
    }

    static NodeSelection of(String label) {
        return new NodeSelection(label, label, List.of(), List.of(), false);
    }

    /** Loads a property. An algorithm that needs it refuses to run if a node lacks it. */
    public NodeSelection property(String property) {
        return property(Property.named(property));
    }

    /** Loads a property, with the value for nodes that lack it. */
    public NodeSelection property(String property, Object defaultValue) {
        return property(Property.named(property).defaultValue(defaultValue));
    }

    /** Loads a property. */
    public NodeSelection property(Property property) {
        return new NodeSelection(name, label, Lists.plus(properties, property), filters, isOptional);
    }

    /** Keeps only the nodes that meet this condition too. */
    public NodeSelection where(Filter filter) {
        return new NodeSelection(name, label, properties, Lists.plus(filters, filter), isOptional);
    }

    /** Gives the label another name in the graph. */
    public NodeSelection as(String graphName) {
        return new NodeSelection(graphName, label, properties, filters, isOptional);
    }

    /** Accepts that the database may never have seen the label; there are then no such nodes. */
    public NodeSelection optional() {
        return new NodeSelection(name, label, properties, filters, true);
    }
}
