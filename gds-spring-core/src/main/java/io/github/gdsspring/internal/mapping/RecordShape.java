package io.github.gdsspring.internal.mapping;

import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.result.Yield;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Nullness;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/** The components of a record class and its canonical constructor, looked up once. */
public record RecordShape(Class<?> type, List<Component> components, MethodHandle constructor) {

    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return inspect(type);
        }
    };

    public static RecordShape of(Class<?> type) {
        return SHAPES.get(type);
    }

    private static RecordShape inspect(Class<?> type) {
        Assert.isTrue(type.isRecord(), () -> type.getName() + " is not a record");
        RecordComponent[] declared = type.getRecordComponents();
        try {
            Constructor<?> canonical = ReflectionUtils.accessibleConstructor(
                    type, Stream.of(declared).map(RecordComponent::getType).toArray(Class<?>[]::new));
            MethodHandle constructor = MethodHandles.lookup()
                    .unreflectConstructor(canonical)
                    .asSpreader(Object[].class, declared.length)
                    .asType(MethodType.methodType(Object.class, Object[].class));
            return new RecordShape(type, Stream.of(declared).map(Component::of).toList(), constructor);
        } catch (ReflectiveOperationException failure) {
            throw new RowMappingException(
                    "Cannot call the constructor of %s. Open its package to gds-spring.".formatted(type.getName()),
                    failure);
        }
    }

    public Object create(@Nullable Object[] arguments) {
        try {
            return (Object) constructor.invokeExact(arguments);
        } catch (Throwable failure) {
            ReflectionUtils.rethrowRuntimeException(failure);
            throw new IllegalStateException(failure);
        }
    }

    /** Names a component for an error message. */
    public String describe(Component component) {
        return type.getSimpleName() + "." + component.name();
    }

    /**
     * A component.
     *
     * @param path what its {@code @Yield} says, if it has one
     */
    public record Component(
            String name, @Nullable String path, ResolvableType type, boolean nullable, RecordComponent declared) {

        private static Component of(RecordComponent declared) {
            Yield annotation = declared.getAnnotation(Yield.class);
            return new Component(
                    declared.getName(),
                    annotation == null ? null : annotation.value(),
                    ResolvableType.forType(declared.getGenericType()),
                    Nullness.forMethodReturnType(declared.getAccessor()) == Nullness.NULLABLE,
                    declared);
        }

        public @Nullable Object valueIn(Object record) {
            Method accessor = declared.getAccessor();
            ReflectionUtils.makeAccessible(accessor);
            return ReflectionUtils.invokeMethod(accessor, record);
        }

        /** Returns its class or, if it is a list, that of its elements. */
        public Class<?> elementClass() {
            boolean isCollection = Collection.class.isAssignableFrom(type.toClass());
            return (isCollection ? type.asCollection().getGeneric() : type).toClass();
        }
    }
}
