package io.github.gdsspring.embedded;

import java.util.ArrayList;
import java.util.List;

/** A release line of Neo4j, with the OpenGDS release that fits it. */
public enum ServerLine {

    /** Neo4j 5.26, the long-term support line. Runs on Java 17 or newer. */
    LTS("5.26.30", "2.13.9", 17, "org.neo4j.server.CommunityEntryPoint"),

    /** Neo4j with calendar versions. Runs on Java 21 or newer. */
    CALENDAR("2026.01.4", "2.26.0", 21, "org.neo4j.server.Neo4jCommunity");

    static final String GDS_GROUP = "org.neo4j.gds";

    private final String neo4jVersion;
    private final String gdsVersion;
    private final int minimumJava;
    private final String mainClass;

    ServerLine(String neo4jVersion, String gdsVersion, int minimumJava, String mainClass) {
        this.neo4jVersion = neo4jVersion;
        this.gdsVersion = gdsVersion;
        this.minimumJava = minimumJava;
        this.mainClass = mainClass;
    }

    public String neo4jVersion() {
        return neo4jVersion;
    }

    public String gdsVersion() {
        return gdsVersion;
    }

    int minimumJava() {
        return minimumJava;
    }

    String mainClass() {
        return mainClass;
    }

    /** The Maven coordinates whose dependencies make up the server. */
    List<String> artifacts() {
        var gds = new ArrayList<>(List.of("proc", "proc-sysinfo", "opengds-extension", "open-model-catalog"));
        if (this == LTS) {
            gds.add("open-write-services");
        }
        var artifacts = new ArrayList<>(List.of("org.neo4j:neo4j:" + neo4jVersion));
        gds.forEach(name -> artifacts.add(GDS_GROUP + ":" + name + ":" + gdsVersion));
        return artifacts;
    }

    String description() {
        return "Neo4j " + neo4jVersion + " with OpenGDS " + gdsVersion;
    }
}
