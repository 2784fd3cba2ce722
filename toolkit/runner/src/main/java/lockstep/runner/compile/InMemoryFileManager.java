package lockstep.runner.compile;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Supplies already compiled classes to javac from memory, and collects its output. */
final class InMemoryFileManager extends ForwardingJavaFileManager<JavaFileManager> {
  private final Map<String, byte[]> compiledClasses;
  private final Map<String, Map<String, byte[]>> classFilesBySource = new TreeMap<>();

  InMemoryFileManager(JavaFileManager libraryFileManager, Map<String, byte[]> compiledClasses) {
    super(libraryFileManager);
    this.compiledClasses = compiledClasses;
  }

  /** Returns the class files that javac wrote, by source path. */
  Map<String, Map<String, byte[]>> getClassFilesBySource() {
    return classFilesBySource;
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<Kind> kinds, boolean recurse) throws IOException {
    List<JavaFileObject> files = new ArrayList<>();
    super.list(location, packageName, kinds, recurse).forEach(files::add);
    if (location == StandardLocation.CLASS_PATH) {
      String packagePath = packageName.isEmpty() ? "" : packageName.replace('.', '/') + '/';
      compiledClasses.forEach(
          (name, bytes) -> {
            if (name.startsWith(packagePath) && name.indexOf('/', packagePath.length()) < 0) {
              files.add(new ClassFile(name, bytes));
            }
          });
    }
    return files;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ClassFile
        ? file.getName().replaceFirst("\\.class$", "").replace('/', '.')
        : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, Kind kind, FileObject source) {
    String name = CompiledModule.toClassFileName(className);
    return new NamedFile(name, kind) {
      @Override
      public OutputStream openOutputStream() {
        return new ByteArrayOutputStream() {
          @Override
          public void close() {
            classFilesBySource
                .computeIfAbsent(source.getName(), path -> new TreeMap<>())
                .put(name, toByteArray());
          }
        };
      }
    };
  }

  static JavaFileObject createSourceFile(String path, String text) {
    return new NamedFile(path, Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  private static class NamedFile extends SimpleJavaFileObject {
    private final String path;

    NamedFile(String path, Kind kind) {
      super(CompiledModule.toMemoryUri(path), kind);
      this.path = path;
    }

    @Override
    public String getName() {
      return path;
    }
  }

  private static final class ClassFile extends NamedFile {
    private final byte[] bytes;

    ClassFile(String name, byte[] bytes) {
      super(name, Kind.CLASS);
      this.bytes = bytes;
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(bytes);
    }
  }
}
