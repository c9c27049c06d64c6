package io.github.gdsspring.samples.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.samples.SampleTest;
import io.github.gdsspring.samples.support.Table;
import io.github.gdsspring.testserver.SharedData;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RoutesTest extends SampleTest {

    @Test
    void listsRoutesShortestFirstAndLoadsOnlyOnce() {
        file("airports.csv", "id,iata\n1,AAA\n2,\n3,CCC");
        file("routes.csv", "source,target,km\n1,2,10\n2,3,20\n2,3,25\n1,3,40");
        String data = "--data=" + folder;

        assertThat(run("routes", data, "--from=aaa", "--to=3")
                        .lines()
                        .filter(line -> line.contains(" km "))
                        .map(String::strip))
                .containsExactly("30.000 km  AAA > 2 > CCC", "40.000 km  AAA > CCC");

        List<Object> before = snapshot();
        assertThat(run("routes", data, "--from=CCC", "--to=AAA")).contains("nothing new", "No route leads");
        assertThat(run("routes", "--from=2", "--to=CCC", "--k=1")).contains("20.000 km");
        assertThat(run("routes", "--from=aaa", "--to=Ccc", "--k=1")).contains("30.000 km  AAA > 2 > CCC");
        assertThat(attempt("routes", "--from=AAA", "--to=ZZZ").err())
                .contains("--to: the database has no airport 'ZZZ'");
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void refusesARouteToAnUnlistedAirport() {
        file("airports.csv", "id\n1\n2");
        file("routes.csv", "source,target,km\n1,2,10\n1,02,10");

        assertThat(attempt("routes", "--data=" + folder).err())
                .contains("routes.csv, line 3: target '02' is not an id");
        assertThat(snapshot()).isEmpty();
    }

    @Test
    @Tag("nightly")
    void agreesWithNetworkXOnOpenFlights() {
        Path data = SharedData.path("openflights");

        String output = run("routes", "--data=" + data, "--from=EDI", "--to=SYD");

        assertThat(output.lines().filter(line -> line.contains(" km "))).hasSize(5);
        assertThat(output).containsSubsequence("16922.414 km", "16932.927 km");
        Network network = Network.read(data);
        try (GdsGraphs graphs = GdsGraphs.builder(server.driver()).build();
                Routes routes = new Routes(graphs)) {
            List<Double> errors = Table.read(data.resolve("expected-shortest-km.csv"), "km")
                    .map(row -> {
                        String from =
                                network.find(row.text("source")).orElseThrow().code();
                        String to =
                                network.find(row.text("target")).orElseThrow().code();
                        return routes.shortest(from, to).orElseThrow().km() - row.number("km");
                    });
            assertThat(errors).hasSize(50).allSatisfy(error -> assertThat(error).isCloseTo(0, within(0.001)));
        }
    }
}
