package io.github.gdsspring.samples.routes;

import io.github.gdsspring.samples.support.Importer;
import io.github.gdsspring.samples.support.Importer.Step;
import io.github.gdsspring.samples.support.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Airports and the flights between them, on their way into the database. */
record Network(List<Airport> airports, List<Flight> flights) {

    /** An airport. Its code is its IATA code or, where it has none, its id. */
    record Airport(String id, String code, @Nullable String name) {}

    record Flight(String source, String target, double km) {}

    static Network read(Path folder) {
        Set<String> ids = new HashSet<>();
        Set<String> codes = new HashSet<>();
        List<Airport> airports = Table.read(folder.resolve("airports.csv"), "id")
                .map(row -> {
                    String id = row.text("id");
                    String code = Objects.requireNonNullElse(row.optionalText("iata"), id);
                    if (!ids.add(id) || !codes.add(code)) {
                        throw row.error("an earlier airport has the id '%s' or the code '%s' too. Remove one."
                                .formatted(id, code));
                    }
                    return new Airport(id, code, row.optionalText("name"));
                });
        List<Flight> flights = Table.read(folder.resolve("routes.csv"), "source", "target", "km")
                .map(row -> {
                    if (row.number("km") < 0) {
                        throw row.error("km '%s' is negative. Give the distance.".formatted(row.text("km")));
                    }
                    return new Flight(airport(row, "source", ids), airport(row, "target", ids), row.number("km"));
                });
        return new Network(airports, flights);
    }

    private static String airport(Table.Row row, String column, Set<String> ids) {
        String id = row.text(column);
        if (!ids.contains(id)) {
            throw row.error("%s '%s' is not an id in airports.csv. Add it there.".formatted(column, id));
        }
        return id;
    }

    /** Airports along a coast, each with flights to and from the three before it. */
    static Network generate() {
        Random random = new Random(1);
        List<Airport> airports = new ArrayList<>();
        List<Flight> flights = new ArrayList<>();
        for (int i = 1; i <= 20; i++) {
            airports.add(new Airport("A" + i, "A" + i, null));
            for (int j = Math.max(1, i - 3); j < i; j++) {
                double km = 300.0 * (i - j) + random.nextInt(200);
                flights.add(new Flight("A" + i, "A" + j, km));
                flights.add(new Flight("A" + j, "A" + i, km));
            }
        }
        return new Network(airports, flights);
    }

    /** Finds an airport by its code, in any case, or else by its id. */
    Optional<Airport> find(String name) {
        return airports.stream()
                .filter(airport -> airport.code().equalsIgnoreCase(name))
                .findFirst()
                .or(() -> airports.stream()
                        .filter(airport -> airport.id().equals(name))
                        .findFirst());
    }

    /** Returns the number of airports and routes that were new. */
    long load(Importer importer) {
        importer.schema(
                "CREATE CONSTRAINT airport_id IF NOT EXISTS FOR (a:Airport) REQUIRE a.id IS UNIQUE",
                "CREATE CONSTRAINT airport_code IF NOT EXISTS FOR (a:Airport) REQUIRE a.code IS UNIQUE");
        return importer.load(
                new Step(
                        airports,
                        "MERGE (a:Airport {id: row.id}) SET a.code = row.code, a.name = coalesce(row.name, a.name)"),
                new Step(flights, """
                        MATCH (a:Airport {id: row.source}), (b:Airport {id: row.target})
                        MERGE (a)-[:ROUTE {km: row.km}]->(b)"""));
    }
}
