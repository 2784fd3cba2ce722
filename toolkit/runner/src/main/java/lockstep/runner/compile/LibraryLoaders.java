package lockstep.runner.compile;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The class loaders of the modules' own libraries. Each is the parent of a module's builds, so it
 * cannot see their classes, and the libraries are loaded and compiled to native code once per JVM.
 */
final class LibraryLoaders {
  private static final ClassLoader TOOLKIT_LOADER = LibraryLoaders.class.getClassLoader();
  private static final Map<List<Path>, ClassLoader> LOADERS_BY_JARS = new ConcurrentHashMap<>();

  private LibraryLoaders() {}

  /** Returns the loader of the toolkit and {@code jars}. The toolkit's classes take precedence. */
  static ClassLoader getLoader(List<Path> jars) {
    return jars.isEmpty()
        ? TOOLKIT_LOADER
        : LOADERS_BY_JARS.computeIfAbsent(jars, LibraryLoaders::createLoader);
  }

  private static ClassLoader createLoader(List<Path> jars) {
    return new URLClassLoader(
        jars.stream().map(LibraryLoaders::toUrl).toArray(URL[]::new), TOOLKIT_LOADER);
  }

  private static URL toUrl(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
