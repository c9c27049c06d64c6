package io.github.gdsspring.test;

import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Changes bean definitions before any bean exists. */
final class Beans {

    private Beans() {}

    /** Gives the chosen beans of a type this source instead of their own, and keeps what injection picks them by. */
    static <T> void replace(
            DefaultListableBeanFactory beans, Class<T> type, Predicate<String> chosen, Supplier<T> source) {
        for (String found : beans.getBeanNamesForType(type, true, false)) {
            String name = BeanFactoryUtils.transformedBeanName(found);
            if (!chosen.test(name)) {
                continue;
            }
            BeanDefinition old = beans.getMergedBeanDefinition(name);
            RootBeanDefinition replacement = new RootBeanDefinition(type, source);
            replacement.setPrimary(old.isPrimary());
            replacement.setFallback(old.isFallback());
            replacement.setLazyInit(false);
            replacement.setAutowireCandidate(old.isAutowireCandidate());
            if (old instanceof RootBeanDefinition root) {
                replacement.setDefaultCandidate(root.isDefaultCandidate());
                replacement.setQualifiedElement(root.getResolvedFactoryMethod());
                replacement.copyQualifiersFrom(root);
            }
            replacement.setDestroyMethodName(AbstractBeanDefinition.INFER_METHOD);
            beans.removeBeanDefinition(name);
            beans.registerBeanDefinition(name, replacement);
        }
    }
}
