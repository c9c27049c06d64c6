package io.github.gdsspring.samples;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.error.ShapeRejectedException;
import io.github.gdsspring.error.UnknownNameException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.beans.BeansException;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.transaction.TransactionException;

/** Puts a failure into one line. */
final class Failures {

    /** The library's refusal of values that no record covers: what it found, and the setting that adopts them. */
    private static final Pattern UNADOPTED =
            Pattern.compile("(.+ Nothing was written\\.) .* (analytics\\.gds\\.results\\.adopt=\\S+) .*");

    private Failures() {}

    static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        if (failure instanceof BindException binding) {
            String reason = message(NestedExceptionUtils.getMostSpecificCause(binding));
            var property = binding.getProperty();
            return property == null
                    ? reason
                    : "%s cannot be '%s': %s. See --help.".formatted(property.getName(), property.getValue(), reason);
        }
        if (failure instanceof UnknownNameException unknown) {
            return "The database has no '%s'. To load this sample's data, add --data.".formatted(unknown.getName());
        }
        if (failure instanceof AnalyticsRejectedException || failure instanceof ShapeRejectedException) {
            return "The run was rejected, and any earlier results stay. " + message(failure);
        }
        Matcher unadopted = UNADOPTED.matcher(message(failure));
        if (failure instanceof PublishRefusedException && unadopted.matches()) {
            return "%s If they are results of an earlier version of this sample, run it once with --%s"
                    .formatted(unadopted.group(1), unadopted.group(2));
        }
        boolean onlyWraps = failure instanceof BeansException || failure instanceof TransactionException;
        return onlyWraps && cause != null ? describe(cause) : message(failure);
    }

    private static String message(Throwable failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                .strip()
                .replaceAll("\\s*\\R\\s*", " ");
    }
}
