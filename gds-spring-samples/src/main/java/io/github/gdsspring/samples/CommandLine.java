package io.github.gdsspring.samples;

import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.SampleException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.beans.BeanUtils;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.util.ClassUtils;

/** A sample's name, its options, and any Spring properties, which are told from options by their dots. */
final class CommandLine {

    private static final String DEFAULT_SAMPLE = "fraud";

    private final Map<String, Sample> samples = findSamples();
    private final String name;
    private final List<String> arguments;

    private CommandLine(String name, List<String> arguments) {
        this.name = name;
        this.arguments = arguments;
    }

    static CommandLine parse(String... args) {
        List<String> all = List.of(args);
        return all.isEmpty() || all.get(0).startsWith("-")
                ? new CommandLine(DEFAULT_SAMPLE, all)
                : new CommandLine(all.get(0), all.subList(1, all.size()));
    }

    boolean wantsHelp() {
        return name.equals("help") || arguments.contains("--help") || arguments.contains("-h");
    }

    Sample sample() {
        Sample sample = samples.get(name);
        if (sample == null) {
            throw new SampleException("There is no sample '%s'. The samples are %s."
                    .formatted(name, String.join(", ", samples.keySet())));
        }
        return sample;
    }

    /** Returns the arguments for Spring, in which {@code --data=x} has become {@code --samples.fraud.data=x}. */
    String[] properties() {
        return arguments.stream().map(this::property).toArray(String[]::new);
    }

    private String property(String argument) {
        if (argument.equals("--debug") || argument.matches("(?s)--[^=]+\\.[^=]+=.*")) {
            return argument;
        }
        for (Sample.Option option : sample().options()) {
            String start = "--" + option.name() + "=";
            if (argument.equals("--" + option.name()) || argument.equals(start)) {
                throw new SampleException("--%s needs a value, as in %s.".formatted(option.name(), usage(option)));
            }
            if (argument.startsWith(start)) {
                return "--" + Options.prefix(name) + "." + argument.substring(2);
            }
        }
        throw new SampleException("%s has no option '%s'. Its options are %s."
                .formatted(
                        name,
                        argument,
                        sample().options().stream().map(CommandLine::usage).collect(Collectors.joining(", "))));
    }

    String help() {
        StringBuilder help = new StringBuilder(
                "Usage: java -jar gds-spring-samples.jar [NAME] [--option=value ...]   (NAME defaults to %s)\n"
                        .formatted(DEFAULT_SAMPLE));
        for (Sample sample : samples.values()) {
            help.append("\n%s: %s\n".formatted(sample.name(), sample.description()));
            sample.options().forEach(option -> help.append("  %-22s %s\n".formatted(usage(option), option.meaning())));
        }
        return help + """

                A sample starts a temporary Neo4j with GDS and, without --data, fills it with generated data.
                To use your own server, which gets no generated data, add --spring.neo4j.uri=bolt://HOST:7687,
                --spring.neo4j.authentication.username=NAME and --spring.neo4j.authentication.password=SECRET.
                To let a job overwrite values that no record covers, add --analytics.gds.results.adopt=NAME,NAME.
                Any other Spring property works too, and --debug shows stack traces.
                """;
    }

    private static String usage(Sample.Option option) {
        return "--" + option.name() + "=" + option.value();
    }

    private static Map<String, Sample> findSamples() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AssignableTypeFilter(Sample.class));
        Map<String, Sample> samples = new TreeMap<>();
        for (var found : scanner.findCandidateComponents(CommandLine.class.getPackageName())) {
            Class<?> type = ClassUtils.resolveClassName(Objects.requireNonNull(found.getBeanClassName()), null);
            Sample sample = BeanUtils.instantiateClass(type, Sample.class);
            samples.put(sample.name(), sample);
        }
        return samples;
    }
}
