package io.github.gdsspring.samples.routes;

import io.github.gdsspring.samples.routes.Routes.Route;
import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.SampleException;
import io.github.gdsspring.samples.support.Stage;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/** Loads a network of flights and prints the shortest routes between two airports. */
final class RoutesSample implements Sample {

    record Request(@DefaultValue("5") int k) {

        Request {
            Assert.isTrue(k >= 1, "--k must be at least 1.");
        }
    }

    @Override
    public String name() {
        return "routes";
    }

    @Override
    public String description() {
        return "finds the shortest routes between two airports";
    }

    @Override
    public List<Option> options() {
        return List.of(
                new Option("data", "DIR", "airports.csv (id, optional iata and name), routes.csv (source, target, km)"),
                new Option(
                        "from", "CODE", "an IATA code or, with --data, an id (default: the first airport in the data)"),
                new Option("to", "CODE", "an IATA code or, with --data, an id (default: the last airport in the data)"),
                new Option("k", "5", "the number of routes (default: 5)"));
    }

    @Override
    public Run prepare(Options options) {
        int count = options.bind(Request.class).k();
        Optional<Network> network = options.data(Network::read, Network::generate);
        String givenFrom = code(options, "from", network);
        String givenTo = code(options, "to", network);
        return stage -> {
            network.ifPresent(data ->
                    stage.printLoaded(data.airports().size() + data.flights().size(), data.load(stage.importer())));
            String from = storedCode(stage, "from", givenFrom);
            String to = storedCode(stage, "to", givenTo);
            Routes routes = stage.bean(Routes.class);
            List<Route> found =
                    count == 1 ? routes.shortest(from, to).stream().toList() : routes.shortest(from, to, count);
            stage.print(found.isEmpty() ? "%nNo route leads from %s to %s." : "%nFrom %s to %s:", from, to);
            found.forEach(route -> stage.print("%10.3f km  %s", route.km(), String.join(" > ", route.stops())));
        };
    }

    private static String storedCode(Stage stage, String option, String code) {
        return stage.bean(Airports.class)
                .storedCode(code)
                .orElseThrow(() ->
                        new SampleException("--%s: the database has no airport '%s'. To load airports, add --data."
                                .formatted(option, code)));
    }

    private static String code(Options options, String option, Optional<Network> data) {
        Optional<String> given = options.text(option);
        if (data.isEmpty()) {
            return given.orElseThrow(() -> new SampleException("Give --from and --to, or --data."));
        }
        List<Network.Airport> airports = data.get().airports();
        String name = given.orElse(
                airports.get(option.equals("from") ? 0 : airports.size() - 1).code());
        return data.get()
                .find(name)
                .orElseThrow(
                        () -> new SampleException("--%s: no airport has the code or id '%s'.".formatted(option, name)))
                .code();
    }
}
