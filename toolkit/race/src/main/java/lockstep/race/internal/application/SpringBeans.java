package lockstep.race.internal.application;

import java.util.ArrayList;
import java.util.List;
import lockstep.race.internal.memory.LibraryModel;

/** Finds the objects that a Spring application context holds. */
final class SpringBeans {
  private static final String CONTEXT_TYPE =
      "org.springframework.context.ConfigurableApplicationContext";

  private SpringBeans() {}

  /** Returns nothing if {@code object} is not an application context. */
  static List<Object> findSingletons(Object object) {
    if (!LibraryModel.getTypeNames(object.getClass()).contains(CONTEXT_TYPE)) {
      return List.of();
    }
    Object beans = OptionalMethods.call(object, "getBeanFactory").orElseThrow();
    List<Object> singletons = new ArrayList<>();
    for (String name : (String[]) OptionalMethods.call(beans, "getSingletonNames").orElseThrow()) {
      // Unlike getSingleton, this returns the product of a factory bean.
      OptionalMethods.call(beans, "getBean", name).ifPresent(singletons::add);
    }
    return singletons;
  }
}
