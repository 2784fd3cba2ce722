package lockstep.race.internal.classloading;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the libraries that share a class loader with the application. The original of such a
 * library would find the original application classes by name, instead of a schedule's copies.
 *
 * <p>One copy serves all schedules and test classes, so a framework is loaded and compiled once.
 */
final class LibraryClassLoader extends URLClassLoader {
  // These exchange objects with the explorer or the test runner, or keep state for the whole JVM.
  private static final Pattern SHARED_CLASS =
      Pattern.compile(
          """
          (?x)(lockstep | org\\.h2 | org\\.postgresql | org\\.mariadb | org\\.apache\\.commons\\.dbutils
            | org\\.junit | org\\.opentest4j | org\\.apiguardian | org\\.assertj | org\\.hamcrest
            | org\\.mockito | org\\.objenesis | net\\.bytebuddy | org\\.jacoco | org\\.jspecify
            | org\\.slf4j | ch\\.qos\\.logback | org\\.apache\\.logging | org\\.testcontainers
            | jakarta\\.servlet | org\\.eclipse\\.jetty | gg\\.jte | org\\.jsoup)\\..*""");
  private static final Map<ClassLoader, WeakReference<LibraryClassLoader>> BY_PARENT =
      new WeakHashMap<>();

  static {
    registerAsParallelCapable();
  }

  private LibraryClassLoader(ClassLoader parent) {
    super("race-libraries", new URL[0], parent);
  }

  /** Returns the copy of the libraries that {@code parent} itself defines. */
  static synchronized ClassLoader of(ClassLoader parent) {
    WeakReference<LibraryClassLoader> reference = BY_PARENT.get(parent);
    LibraryClassLoader loader = reference == null ? null : reference.get();
    if (loader == null) {
      loader = new LibraryClassLoader(parent);
      BY_PARENT.put(parent, new WeakReference<>(loader));
    }
    return loader;
  }

  /** Returns the current schedule's loader if {@code className} names an application class. */
  static Optional<ClassLoader> findApplicationLoader(String className) {
    return Thread.currentThread().getContextClassLoader() instanceof IsolatingClassLoader loader
            && loader.canDefine(className.replaceAll("^\\[+L|;$", ""))
        ? Optional.of(loader)
        : Optional.empty();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("java.") || SHARED_CLASS.matcher(name).matches()) {
      return getParent().loadClass(name);
    }
    Optional<ClassLoader> applicationLoader = findApplicationLoader(name);
    if (applicationLoader.isPresent()) {
      return applicationLoader.get().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      URL location = findInParentsOwnJars(name.replace('.', '/') + ".class");
      return location == null ? getParent().loadClass(name) : defineCopy(name, location);
    }
  }

  // The inherited method asks for a URL, which a parent that keeps files in memory may not have.
  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    return getParent().getResourceAsStream(name);
  }

  /** A library in a loader further up cannot see the application, and so needs no copy. */
  private @Nullable URL findInParentsOwnJars(String path) {
    ClassLoader grandparent = getParent().getParent();
    if (grandparent != null && grandparent.getResource(path) != null) {
      return null;
    }
    URL location = getParent().getResource(path);
    return location != null && location.getProtocol().equals("jar") ? location : null;
  }

  private Class<?> defineCopy(String name, URL location) throws ClassNotFoundException {
    try {
      JarURLConnection entry = (JarURLConnection) location.openConnection();
      definePackageOnce(name.substring(0, Math.max(0, name.lastIndexOf('.'))), entry);
      try (InputStream in = entry.getInputStream()) {
        byte[] bytes = LibraryRewriter.rewrite(in.readAllBytes());
        CodeSource source = new CodeSource(entry.getJarFileURL(), (CodeSigner[]) null);
        return defineClass(name, bytes, 0, bytes.length, source);
      }
    } catch (IOException e) {
      throw new ClassNotFoundException(name + " cannot be read from " + location, e);
    }
  }

  // Frameworks read their own version from the package.
  private synchronized void definePackageOnce(String packageName, JarURLConnection entry)
      throws IOException {
    Manifest manifest = getDefinedPackage(packageName) == null ? entry.getManifest() : null;
    if (manifest != null) {
      definePackage(packageName, manifest, entry.getJarFileURL());
    }
  }
}
