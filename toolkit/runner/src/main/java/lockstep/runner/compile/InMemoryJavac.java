package lockstep.runner.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import lockstep.runner.process.ToolkitClassPath;

/** Compiles source texts to class files in memory. Library jars stay open between calls. */
final class InMemoryJavac {
  private static final List<String> OPTIONS =
      List.of(
          "--release",
          "21",
          "-g",
          "-proc:none",
          "-implicit:none",
          "-Xlint:none",
          "-nowarn",
          // In a short-lived JVM, linking invokedynamic concatenation costs more than it saves.
          "-XDstringConcat=inline");
  private static final int MAX_ERRORS_PER_FILE = 3;
  private static final int MAX_QUOTED_LINE_LENGTH = 200;

  private final JavaCompiler compiler =
      Objects.requireNonNull(
          ToolProvider.getSystemJavaCompiler(), "This Java has no compiler. Install a JDK.");
  private final StandardJavaFileManager libraryFileManager =
      compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
  private final ClassLoader libraryLoader;

  InMemoryJavac(List<Path> libraries) throws IOException {
    libraryLoader = LibraryLoaders.getLoader(libraries);
    libraryFileManager.setLocationFromPaths(
        StandardLocation.CLASS_PATH,
        Stream.concat(ToolkitClassPath.getEntries().stream(), libraries.stream()).toList());
    libraryFileManager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    // Without this path, each compilation would search all library jars for plugins.
    libraryFileManager.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
  }

  /**
   * Returns the class files by source path. A source that declares no class has no entry.
   *
   * @param progressListener receives the path of the source that javac starts to process, or empty
   *     for a phase that processes all sources together
   */
  Map<String, Map<String, byte[]>> compile(
      Map<String, String> sourceTexts,
      Map<String, byte[]> compiledClasses,
      Consumer<Optional<String>> progressListener)
      throws CompilationException {
    InMemoryFileManager fileManager = new InMemoryFileManager(libraryFileManager, compiledClasses);
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<JavaFileObject> sources =
        sourceTexts.entrySet().stream()
            .map(source -> InMemoryFileManager.createSourceFile(source.getKey(), source.getValue()))
            .toList();
    StringWriter crashReport = new StringWriter();
    JavacTask task =
        (JavacTask) compiler.getTask(crashReport, fileManager, diagnostics, OPTIONS, null, sources);
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void started(TaskEvent event) {
            progressListener.accept(
                Optional.ofNullable(event.getSourceFile())
                    .filter(file -> event.getKind() != TaskEvent.Kind.ENTER)
                    .map(JavaFileObject::getName));
          }
        });
    if (!task.call()) {
      rethrowResourceError(crashReport.toString());
      throw new CompilationException(groupErrorsByPath(diagnostics, sourceTexts));
    }
    rejectLibraryClassNames(fileManager.getClassFilesBySource());
    return fileManager.getClassFilesBySource();
  }

  /** Javac catches these errors and only prints their stack traces. */
  private static void rethrowResourceError(String crashReport) {
    if (crashReport.contains(StackOverflowError.class.getName())) {
      throw new StackOverflowError();
    }
    if (crashReport.contains(OutOfMemoryError.class.getName())) {
      throw new OutOfMemoryError();
    }
  }

  /** Such a class would shadow the library's class and be exempt from the allowlist. */
  private void rejectLibraryClassNames(Map<String, Map<String, byte[]>> classFilesBySource)
      throws CompilationException {
    for (Map.Entry<String, Map<String, byte[]>> source : classFilesBySource.entrySet()) {
      for (String name : source.getValue().keySet()) {
        if (name.matches("(java|lockstep)/.*") || libraryLoader.getResource(name) != null) {
          String error = source.getKey() + ": the name " + name + " belongs to a library.";
          throw new CompilationException(Map.of(source.getKey(), error));
        }
      }
    }
  }

  private static Map<String, String> groupErrorsByPath(
      DiagnosticCollector<JavaFileObject> diagnostics, Map<String, String> sourceTexts) {
    Map<String, String> errors = new TreeMap<>();
    Map<String, Integer> errorCounts = new HashMap<>();
    for (Diagnostic<? extends JavaFileObject> error : diagnostics.getDiagnostics()) {
      if (error.getKind() == Diagnostic.Kind.ERROR && error.getSource() != null) {
        String path = error.getSource().getName();
        String text = sourceTexts.get(path);
        if (text != null && errorCounts.merge(path, 1, Integer::sum) <= MAX_ERRORS_PER_FILE) {
          errors.merge(path, formatError(error, path, text), (first, next) -> first + "\n" + next);
        }
      }
    }
    if (errors.isEmpty()) {
      throw new IllegalStateException("javac failed: " + diagnostics.getDiagnostics());
    }
    return errors;
  }

  private static String formatError(Diagnostic<?> error, String path, String text) {
    String location = path + ":" + error.getLineNumber() + ": ";
    int position = Math.clamp(error.getPosition(), 0, text.length());
    int start = text.lastIndexOf('\n', position - 1) + 1;
    int end = text.indexOf('\n', position);
    String line = text.substring(start, end < 0 ? text.length() : end).replace('\t', ' ');
    String message = location + error.getMessage(Locale.ROOT);
    return line.length() > MAX_QUOTED_LINE_LENGTH
        ? message
        : message + "\n" + line + "\n" + " ".repeat(position - start) + "^";
  }
}
