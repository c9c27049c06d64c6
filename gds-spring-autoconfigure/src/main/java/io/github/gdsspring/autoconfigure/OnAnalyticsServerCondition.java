package io.github.gdsspring.autoconfigure;

import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.util.StringUtils;

/** Unlike {@code @ConditionalOnProperty}, takes an empty value, as from {@code ${ANALYTICS_URI:}}, for none. */
final class OnAnalyticsServerCondition extends SpringBootCondition {

    private static final String PROPERTY = GdsProperties.PREFIX + ".connection.uri";

    @Override
    public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
        return StringUtils.hasText(context.getEnvironment().getProperty(PROPERTY))
                ? ConditionOutcome.match(PROPERTY + " is set")
                : ConditionOutcome.noMatch(PROPERTY + " is not set");
    }
}
