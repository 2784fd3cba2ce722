package lockstep.race.internal.application;

import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.IntStream;

/** Calls a framework that is optional, and that may be in another class loader. */
final class OptionalMethods {
  private OptionalMethods() {}

  /** Returns empty if the target has no such public method, or if the result is null. */
  static Optional<Object> call(Object target, String methodName, Object... arguments) {
    for (Method method : target.getClass().getMethods()) {
      Class<?>[] types = method.getParameterTypes();
      if (method.getName().equals(methodName)
          && types.length == arguments.length
          && IntStream.range(0, types.length)
              .allMatch(index -> types[index].isInstance(arguments[index]))) {
        try {
          method.setAccessible(true);
          return Optional.ofNullable(method.invoke(target, arguments));
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException("The explorer could not call " + method, e);
        }
      }
    }
    return Optional.empty();
  }
}
