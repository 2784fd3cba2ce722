package lockstep.runner.compile;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import lockstep.runner.process.ParentConnection;
import lockstep.runner.process.WorkerMessage;
import lockstep.runner.warmup.WarmUpQueue;
import lockstep.runner.warmup.WarmUpSource;

/** The main class of the compiler JVM, which never runs the code that it compiles. */
public final class CompileWorker {
  private static final int WARM_UP_ROUNDS = 25;

  private final Map<List<Path>, InMemoryJavac> javacByLibraries = new HashMap<>();

  private CompileWorker() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    CompileWorker worker = new CompileWorker();
    ParentConnection parent = ParentConnection.open();
    WarmUpQueue warmUp = new WarmUpQueue(parent);
    while (true) {
      WorkerMessage request = warmUp.receiveRequest();
      if (request.getKind().equals(CompileProtocol.WARM_UP)) {
        warmUp.start(List.of(worker::compileWarmUpSource), WARM_UP_ROUNDS);
      } else {
        parent.send(worker.handleRequest(request, path -> parent.send(toProgressMessage(path))));
      }
    }
  }

  /** Compiles a sample source to load the compiler's classes. */
  public static void runWarmUp() throws IOException {
    new CompileWorker().compileWarmUpSource();
  }

  private void compileWarmUpSource() throws IOException {
    try {
      getJavac(List.of())
          .compile(Map.of(WarmUpSource.PATH, WarmUpSource.TEXT), Map.of(), path -> {});
    } catch (CompilationException errors) {
      throw new IllegalStateException("The warm-up source does not compile.", errors);
    }
  }

  private InMemoryJavac getJavac(List<Path> libraries) throws IOException {
    InMemoryJavac javac = javacByLibraries.get(libraries);
    if (javac == null) {
      javac = new InMemoryJavac(libraries);
      javacByLibraries.put(libraries, javac);
    }
    return javac;
  }

  private static WorkerMessage toProgressMessage(Optional<String> path) {
    WorkerMessage message = new WorkerMessage(CompileProtocol.PROGRESS);
    path.ifPresent(value -> message.putText(CompileProtocol.PATH, value));
    return message;
  }

  private WorkerMessage handleRequest(
      WorkerMessage request, Consumer<Optional<String>> progressListener) throws IOException {
    WorkerMessage reply = new WorkerMessage(request.getKind());
    Map<String, String> sourceTexts = request.getTexts(CompileProtocol.SOURCE_TEXTS);
    try {
      if (request.getKind().equals(CompileProtocol.TEMPLATES)) {
        return reply.putFiles(
            CompileProtocol.GENERATED_SOURCES,
            new TemplateSourceGenerator(sourceTexts)
                .generateSources(request.getText(CompileProtocol.PACKAGE_NAME)));
      }
      getJavac(request.getPaths(CompileProtocol.LIBRARIES))
          .compile(sourceTexts, request.getFiles(CompileProtocol.CLASS_FILES), progressListener)
          .forEach(reply::putFiles);
      return reply;
    } catch (CompilationException errors) {
      return reply.putTexts(CompileProtocol.ERRORS, errors.getErrorsByPath());
    } catch (StackOverflowError | OutOfMemoryError error) {
      return new WorkerMessage(CompileProtocol.EXHAUSTED)
          .putText(
              CompileProtocol.RESOURCE,
              error instanceof StackOverflowError ? "stack space" : "memory");
    }
  }
}
