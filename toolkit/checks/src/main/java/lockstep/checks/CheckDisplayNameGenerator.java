package lockstep.checks;

import java.lang.reflect.Method;
import java.util.List;
import org.junit.jupiter.api.DisplayNameGenerator;

/** Uses the step and name of a {@link Check} as its display name in Maven and in an IDE. */
final class CheckDisplayNameGenerator extends DisplayNameGenerator.Standard {
  @Override
  public String generateDisplayNameForMethod(
      List<Class<?>> enclosingTypes, Class<?> testClass, Method method) {
    Check check = method.getAnnotation(Check.class);
    return check == null
        ? super.generateDisplayNameForMethod(enclosingTypes, testClass, method)
        : "step " + check.step() + ": " + check.name();
  }
}
