package io.github.gdsspring.generator;

import io.github.gdsspring.generator.SpecFile.ConstantEntry;
import io.github.gdsspring.generator.SpecFile.EnumEntry;
import java.util.List;

/** The enum of an option that takes one of a few words. */
final class EnumSource {

    private EnumSource() {}

    static String of(String name, EnumEntry entry) {
        String constants =
                Java.join(entry.values().entrySet(), value -> constant(value.getKey(), value.getValue()), ",\n");
        return Java.type(
                Java.javadoc(entry.doc(), List.of()) + "public enum " + name + " implements Choice",
                List.of(
                        constants + ";\n",
                        "private final String gdsName;\n",
                        name + "(String gdsName) {\n    this.gdsName = gdsName;\n}\n",
                        Java.method("@Override\npublic String gdsName()", "gdsName")));
    }

    /** Returns an enum whose constants GDS takes by their own names. */
    static String plain(String name, EnumEntry entry) {
        String constants = Java.join(
                entry.values().entrySet(),
                value -> Java.javadoc(value.getValue().doc(), List.of()) + value.getKey(),
                ",\n");
        return Java.type(Java.javadoc(entry.doc(), List.of()) + "public enum " + name, List.of(constants + "\n"));
    }

    private static String constant(String name, ConstantEntry entry) {
        return Java.javadoc(entry.doc(), List.of()) + name + "(\""
                + (entry.text().isEmpty() ? name : entry.text()) + "\")";
    }
}
