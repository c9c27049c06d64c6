package io.github.gdsspring.internal.aot;

import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.util.ClassUtils;

/**
 * Keeps the API's records open to reflection in a native image: rows are made that way, and applications serialize
 * summaries and statuses. It scans at build time, so a new algorithm needs no entry here.
 */
final class RecordHints implements RuntimeHintsRegistrar {

    private static final String ROOT = "io.github.gdsspring";

    /** The other modules' records may name optional libraries, and so fail to load. */
    private static final Pattern NOT_API = Pattern.compile("\\.(internal|autoconfigure|embedded|test)\\.");

    @Override
    public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.setResourceLoader(new DefaultResourceLoader(classLoader));
        scanner.addIncludeFilter((reader, factory) ->
                Record.class.getName().equals(reader.getClassMetadata().getSuperClassName())
                        && !NOT_API.matcher(reader.getClassMetadata().getClassName())
                                .find());
        var binding = new BindingReflectionHintsRegistrar();
        for (BeanDefinition found : scanner.findCandidateComponents(ROOT)) {
            Class<?> type = ClassUtils.resolveClassName(Objects.requireNonNull(found.getBeanClassName()), classLoader);
            if (Modifier.isPublic(type.getModifiers())) {
                binding.registerReflectionHints(hints.reflection(), type);
            }
        }
    }
}
