package io.github.gdsspring.samples.recommend;

import io.github.gdsspring.samples.recommend.Recommendations.Recommendation;
import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.SampleException;
import io.github.gdsspring.samples.support.Stage;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;

/** Loads purchases, and either runs the job once and serves a customer, or tries every method on the past. */
final class RecommendSample implements Sample {

    @Override
    public String name() {
        return "recommend";
    }

    @Override
    public String description() {
        return "recommends products from past purchases";
    }

    @Override
    public List<Option> options() {
        return List.of(
                new Option("data", "FILE", "customer, product, at"),
                new Option("method", "NAME", "product-similarity (default), customer-similarity or fastrp-knn"),
                new Option("customer", "ID", "whose recommendations to print (default: the first in the data)"),
                new Option("cutoff", "2024-10-01", "train before this day, and judge every method by what followed"),
                new Option("max-change", "0.5", "the share by which the number of pairs may change between runs"));
    }

    @Override
    public Run prepare(Options options) {
        OffsetDateTime cutoff = options.bind(RecommendProperties.class).before();
        Optional<Purchases> purchases = options.data(Purchases::read, Purchases::generate);
        Optional<Trial> trial = Optional.ofNullable(cutoff)
                .map(day -> new Trial(
                        purchases.orElseThrow(() -> new SampleException("--cutoff needs --data to judge by.")), day));
        Optional<String> customer = options.text("customer")
                .or(() -> purchases.map(data -> data.firsts().get(0).customer()));
        return stage -> {
            purchases.ifPresent(data -> stage.printLoaded(data.rows(), data.load(stage.importer())));
            if (trial.isPresent()) {
                judge(stage, trial.get());
            } else {
                stage.printStored(stage.require(stage.bean(RecommendJob.class).run()));
                customer.ifPresent(id -> serve(stage, id));
            }
        };
    }

    private static void serve(Stage stage, String customer) {
        stage.print("%nFor customer %s:%n%-12s  %7s  %7s", customer, "Product", "Score", "Support");
        for (Recommendation item : stage.bean(Recommendations.class).forCustomer(customer, Trial.LIST_SIZE)) {
            stage.print("%-12s  %7.3f  %7d", item.product(), item.score(), item.support());
        }
    }

    private static void judge(Stage stage, Trial trial) {
        Recommendations recommendations = stage.bean(Recommendations.class);
        stage.print("%s", trial.judge("popularity", trial::popular));
        for (Method method : Method.values()) {
            stage.require(stage.bean(RecommendJob.class).run(method));
            stage.print(
                    "%s",
                    trial.judge(
                            method.label(),
                            customer -> recommendations.forCustomer(customer, Trial.LIST_SIZE, method).stream()
                                    .map(Recommendation::product)
                                    .toList()));
        }
    }
}
