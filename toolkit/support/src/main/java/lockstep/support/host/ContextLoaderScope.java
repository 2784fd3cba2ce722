package lockstep.support.host;

import org.jspecify.annotations.Nullable;

/**
 * Replaces the current thread's context class loader until it is closed. Libraries find a module's
 * classes and resources through that loader.
 */
public final class ContextLoaderScope implements AutoCloseable {
  private final @Nullable ClassLoader previousLoader =
      Thread.currentThread().getContextClassLoader();

  public ContextLoaderScope(@Nullable ClassLoader loader) {
    Thread.currentThread().setContextClassLoader(loader);
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(previousLoader);
  }
}
