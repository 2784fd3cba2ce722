package lockstep.runner.worker;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.junit.platform.commons.util.AnnotationUtils;

/**
 * Tracks the class loaders of modules. A thread, a callback or any other object of a module keeps
 * its loader reachable, so the code of a collected loader can never run again.
 */
final class ClassLoaderTracker {
  // A soft reference survives the first collection after its last use, and a weak map drops a value
  // only after the collection that cleared its key.
  private static final int MAX_COLLECTIONS = 3;

  private final Set<ClassLoader> loaders = Collections.newSetFromMap(new WeakHashMap<>());

  ClassLoader track(ClassLoader loader) {
    loaders.add(loader);
    try {
      // This class of Spring keeps an exception, whose stack would contain its first user's
      // classes.
      Class.forName("org.springframework.cglib.core.ClassNameReader", true, loader.getParent());
      return loader;
    } catch (ClassNotFoundException noSpring) {
      return loader;
    }
  }

  /** Runs the garbage collector, and returns whether it has collected all tracked loaders. */
  boolean collectLoaders() {
    for (int i = 0; i < MAX_COLLECTIONS && hasLoader(); i++) {
      System.gc();
    }
    return !hasLoader();
  }

  /** JUnit has a static cache whose keys include the annotation types that a module declares. */
  static void clearAnnotationCache() {
    try {
      Field cache = AnnotationUtils.class.getDeclaredField("repeatableAnnotationContainerCache");
      cache.setAccessible(true);
      ((Map<?, ?>) cache.get(null)).clear();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The check worker requires JUnit 5.14 on the class path.", e);
    }
  }

  /** Unlike {@code isEmpty}, an iterator skips a cleared reference that is not yet enqueued. */
  private boolean hasLoader() {
    return loaders.iterator().hasNext();
  }
}
