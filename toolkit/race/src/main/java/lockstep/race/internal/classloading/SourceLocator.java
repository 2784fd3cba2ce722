package lockstep.race.internal.classloading;

import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the line of the code under test behind a call or an exception.
 *
 * @param testClassNames the classes that declare the scenario, whose frames are skipped
 */
public record SourceLocator(Set<String> testClassNames) {
  private static final StackWalker STACK_WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** Returns a location such as {@code PersonRDG.java:48}, or empty if the test made the call. */
  public Optional<String> findCaller() {
    return STACK_WALKER.walk(
        frames ->
            frames
                .filter(frame -> ClassLoaderPool.isApplicationCode(frame.getDeclaringClass()))
                .filter(frame -> isUnderTest(frame.getClassName()))
                .map(SourceLocator::findLocation)
                .filter(Optional::isPresent)
                .findFirst()
                .orElse(Optional.empty()));
  }

  /** Returns whether the frame belongs to the code under test. */
  public boolean isUnderTest(StackTraceElement frame) {
    return ClassLoaderPool.isApplicationCode(frame) && isUnderTest(frame.getClassName());
  }

  private boolean isUnderTest(String className) {
    int nestedIndex = className.indexOf('$');
    return !testClassNames.contains(
        nestedIndex < 0 ? className : className.substring(0, nestedIndex));
  }

  private static Optional<String> findLocation(StackWalker.StackFrame frame) {
    Class<?> type = frame.getDeclaringClass();
    if (IsolatingClassLoader.isInstrumented(type)) {
      return frame.getLineNumber() > 0
          ? Optional.of(frame.getFileName() + ":" + frame.getLineNumber())
          : Optional.empty();
    }
    // A proxy flushes and commits after its target has returned, so the target's end is the cause.
    IsolatingClassLoader loader = (IsolatingClassLoader) type.getClassLoader();
    return findProxyTargets(type, loader)
        .flatMap(target -> loader.getPool().findDefinition(target.getName()).stream())
        .map(
            definition ->
                definition.methodEnds().get(frame.getMethodName() + frame.getDescriptor()))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private static Stream<Class<?>> findProxyTargets(Class<?> proxy, IsolatingClassLoader loader) {
    if (!Proxy.isProxyClass(proxy)) {
      return Stream.iterate(
          proxy.getSuperclass(), ClassLoaderPool::isApplicationCode, Class::getSuperclass);
    }
    List<Class<?>> implementations =
        loader.getDefinedClasses().stream()
            .filter(type -> !type.isInterface())
            .filter(
                type ->
                    Arrays.stream(proxy.getInterfaces())
                        .filter(ClassLoaderPool::isApplicationCode)
                        .anyMatch(contract -> contract.isAssignableFrom(type)))
            .toList();
    return implementations.size() == 1 ? implementations.stream() : Stream.empty();
  }
}
