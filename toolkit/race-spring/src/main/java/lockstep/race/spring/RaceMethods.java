package lockstep.race.spring;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import lockstep.race.Race;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.springframework.util.ClassUtils;

/** Tells race tests from ordinary tests. */
final class RaceMethods {
  private RaceMethods() {}

  static boolean isRaceTest(Method method) {
    return List.of(method.getParameterTypes()).equals(List.of(Race.class));
  }

  /** Includes the enclosing and the nested classes, whose tests use the same instances. */
  static boolean hasOnlyRaceTests(Class<?> testClass) {
    Class<?> outermost = testClass;
    while (ClassUtils.isInnerClass(outermost)) {
      outermost = outermost.getEnclosingClass();
    }
    List<Method> tests = findTests(outermost).toList();
    return !tests.isEmpty() && tests.stream().allMatch(RaceMethods::isRaceTest);
  }

  private static Stream<Method> findTests(Class<?> type) {
    Stream<Class<?>> nestedClasses =
        Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
            .flatMap(owner -> Arrays.stream(owner.getDeclaredClasses()))
            .filter(nested -> ClassUtils.isInnerClass(nested) && !nested.isAssignableFrom(type));
    return Stream.concat(
        AnnotationSupport.findAnnotatedMethods(
            type, Testable.class, HierarchyTraversalMode.TOP_DOWN)
            .stream(),
        nestedClasses.flatMap(RaceMethods::findTests));
  }
}
