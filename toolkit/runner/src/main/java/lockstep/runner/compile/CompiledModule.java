package lockstep.runner.compile;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import lockstep.runner.process.WorkerMessage;
import org.jspecify.annotations.Nullable;

/**
 * A compiled module in memory. Keys are resource names, such as {@code course/rdg/Person.class}.
 *
 * @param libraries the jars of the module's own libraries
 */
public record CompiledModule(
    Map<String, byte[]> mainClasses,
    Map<String, byte[]> testClasses,
    Map<String, byte[]> resources,
    List<Path> libraries) {

  public static CompiledModule readFrom(WorkerMessage message) {
    return new CompiledModule(
        message.getFiles("main"),
        message.getFiles("tests"),
        message.getFiles("resources"),
        message.getPaths("libraries"));
  }

  public static CompiledModule of(Map<String, byte[]> files) {
    return new CompiledModule(files, Map.of(), Map.of(), List.of());
  }

  /** Returns all class files and resources by resource name. */
  public Map<String, byte[]> toFiles() {
    Map<String, byte[]> files = new TreeMap<>(resources);
    files.putAll(mainClasses);
    files.putAll(testClasses);
    return files;
  }

  public WorkerMessage addTo(WorkerMessage message) {
    return message
        .putFiles("main", mainClasses)
        .putFiles("tests", testClasses)
        .putFiles("resources", resources)
        .putPaths("libraries", libraries);
  }

  public byte[] getTestClassFile(String className) {
    return Objects.requireNonNull(testClasses.get(toClassFileName(className)), className);
  }

  public boolean hasMainClass(String className) {
    return mainClasses.containsKey(toClassFileName(className));
  }

  public boolean hasClass(String className) {
    return hasMainClass(className) || testClasses.containsKey(toClassFileName(className));
  }

  /** Creates a new class loader, so the module's static fields start uninitialized. */
  public ClassLoader createClassLoader() {
    return new ModuleClassLoader(this);
  }

  static String toClassFileName(String className) {
    return className.replace('.', '/') + ".class";
  }

  static URI toMemoryUri(String name) {
    try {
      return new URI("memory", null, "/" + name, null);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(name, e);
    }
  }

  private byte @Nullable [] findFile(String name) {
    return testClasses.getOrDefault(name, mainClasses.getOrDefault(name, resources.get(name)));
  }

  private static final class ModuleClassLoader extends ClassLoader {
    static {
      registerAsParallelCapable();
    }

    private final CompiledModule compiledModule;

    ModuleClassLoader(CompiledModule compiledModule) {
      super(LibraryLoaders.getLoader(compiledModule.libraries()));
      this.compiledModule = compiledModule;
    }

    // Child-first loading skips a search of the parent's jars. It is safe because the compiler
    // rejects a class that has the name of a library class.
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes =
          compiledModule.hasClass(name) ? compiledModule.findFile(toClassFileName(name)) : null;
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    }

    @Override
    public @Nullable URL getResource(String name) {
      byte[] bytes = compiledModule.findFile(name);
      try {
        return bytes == null
            ? super.getResource(name)
            : URL.of(toMemoryUri(name), new ByteArrayUrlHandler(bytes));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static final class ByteArrayUrlHandler extends URLStreamHandler {
    private final byte[] bytes;

    ByteArrayUrlHandler(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    protected URLConnection openConnection(URL url) {
      return new URLConnection(url) {
        @Override
        public void connect() {}

        @Override
        public InputStream getInputStream() {
          return new ByteArrayInputStream(bytes);
        }
      };
    }
  }
}
