package lockstep.race;

import lockstep.race.internal.classloading.ClassLoaderPool;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps the applications of a test class running until JUnit closes a store. */
@SuppressWarnings("deprecation") // Before 5.13, JUnit closes only a CloseableResource.
record ApplicationScope(Runnable releasePool)
    implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  static void retainIn(ClassLoaderPool pool, ExtensionContext.Store store) {
    synchronized (pool) {
      if (store.get(pool) == null) {
        store.put(pool, new ApplicationScope(pool.retainApplications()));
      }
    }
  }

  @Override
  public void close() {
    releasePool.run();
  }
}
