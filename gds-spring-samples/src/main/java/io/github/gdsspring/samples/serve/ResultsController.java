package io.github.gdsspring.samples.serve;

import static io.github.gdsspring.samples.serve.Problems.badRequest;
import static io.github.gdsspring.samples.serve.Problems.notFound;

import io.github.gdsspring.samples.fraud.Accounts;
import io.github.gdsspring.samples.fraud.Dealing;
import io.github.gdsspring.samples.pagerank.People;
import io.github.gdsspring.samples.pagerank.People.Person;
import io.github.gdsspring.samples.recommend.Recommendations;
import io.github.gdsspring.samples.recommend.Recommendations.Recommendation;
import io.github.gdsspring.samples.routes.Airports;
import io.github.gdsspring.samples.routes.Routes;
import io.github.gdsspring.samples.routes.Routes.Route;
import io.github.gdsspring.samples.serve.StoredResults.Customer;
import io.github.gdsspring.samples.serve.StoredResults.Member;
import io.github.gdsspring.samples.serve.StoredResults.RingSummary;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Serves what the jobs have stored, and routes. Ids from the data are query parameters, since they may hold a slash. */
@RestController
@RequestMapping("/api")
final class ResultsController {

    private static final int MAX_LIMIT = 100;
    private static final int MAX_ROUTES = 10;

    private final ResultCache cache;
    private final StoredResults stored;
    private final Accounts accounts;
    private final Recommendations recommendations;
    private final People people;
    private final Airports airports;
    private final Routes routes;

    record RingDetail(RingSummary ring, List<Member> members, List<Dealing> dealings) {}

    ResultsController(
            ResultCache cache,
            StoredResults stored,
            Accounts accounts,
            Recommendations recommendations,
            People people,
            Airports airports,
            Routes routes) {
        this.cache = cache;
        this.stored = stored;
        this.accounts = accounts;
        this.recommendations = recommendations;
        this.people = people;
        this.airports = airports;
        this.routes = routes;
    }

    @GetMapping("/rings")
    List<RingSummary> rings(@RequestParam(defaultValue = "10") int limit) {
        requireWithin("limit", limit, MAX_LIMIT);
        return cache.get(List.of("rings", limit), RingSummary.class, () -> stored.rings(limit));
    }

    @GetMapping("/rings/{id}")
    RingDetail ring(@PathVariable long id) {
        RingSummary ring = cache.get(List.of("ring", id), RingSummary.class, () -> stored.ring(id)).stream()
                .findFirst()
                .orElseThrow(() -> notFound("There is no ring %d. /api/rings lists them.".formatted(id)));
        return new RingDetail(
                ring,
                cache.get(List.of("members", id), Member.class, () -> stored.members(id)),
                cache.get(List.of("dealings", id), Dealing.class, () -> accounts.dealingsWithin(id)));
    }

    @GetMapping("/customers")
    List<Customer> customers(@RequestParam(defaultValue = "10") int limit) {
        requireWithin("limit", limit, MAX_LIMIT);
        return cache.get(List.of("customers", limit), Customer.class, () -> stored.customers(limit));
    }

    @GetMapping("/recommendations")
    List<Recommendation> recommendations(@RequestParam String customer, @RequestParam(defaultValue = "10") int limit) {
        requireText("customer", customer);
        requireWithin("limit", limit, MAX_LIMIT);
        return cache.get(List.of("recommendations", customer, limit), Recommendation.class, () -> {
            if (!stored.hasCustomer(customer)) {
                throw notFound("There is no customer '%s'.".formatted(customer));
            }
            return recommendations.forCustomer(customer, limit);
        });
    }

    @GetMapping("/people")
    List<Person> people(@RequestParam(defaultValue = "10") int limit) {
        requireWithin("limit", limit, MAX_LIMIT);
        return cache.get(List.of("people", limit), Person.class, () -> people.mostCentral(limit));
    }

    @GetMapping("/routes")
    List<Route> routes(@RequestParam String from, @RequestParam String to, @RequestParam(defaultValue = "1") int k) {
        requireText("from", from);
        requireText("to", to);
        requireWithin("k", k, MAX_ROUTES);
        return cache.get(List.of("routes", from, to, k), Route.class, () -> {
            String start = storedCode(from);
            String end = storedCode(to);
            List<Route> found = k == 1 ? routes.shortest(start, end).stream().toList() : routes.shortest(start, end, k);
            return found.stream().map(ResultsController::toTheMetre).toList();
        });
    }

    private String storedCode(String given) {
        return airports.storedCode(given).orElseThrow(() -> notFound("There is no airport '%s'.".formatted(given)));
    }

    /** A sum of doubles ends in noise, such as 0.30000000000000004. */
    private static Route toTheMetre(Route route) {
        return new Route(Math.round(route.km() * 1000) / 1000.0, route.stops());
    }

    private static void requireText(String name, String value) {
        if (value.isBlank()) {
            throw badRequest(name + " must not be blank.");
        }
    }

    private static void requireWithin(String name, int value, int max) {
        if (value < 1 || value > max) {
            throw badRequest("%s must be from 1 to %d.".formatted(name, max));
        }
    }
}
