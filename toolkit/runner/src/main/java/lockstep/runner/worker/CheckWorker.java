package lockstep.runner.worker;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.process.ParentConnection;
import lockstep.runner.process.WorkerMessage;
import lockstep.runner.warmup.WarmUpChecks;
import lockstep.runner.warmup.WarmUpQueue;
import lockstep.runner.warmup.WarmUpQueue.WarmUpTask;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherFactory;

/** The main class of the JVM that runs checks. It implements {@link CheckProtocol}. */
public final class CheckWorker {
  private static final CompiledModule EMPTY_MODULE = CompiledModule.of(Map.of());
  private static final int WARM_UP_ROUNDS = 8;

  // One session lasts from LOAD to UNLOAD, so that the checks of a class can share a resource in
  // its store, such as a Spring context.
  private LauncherSession session = openSession();
  private final ClassLoaderTracker loaderTracker = new ClassLoaderTracker();
  private CompiledModule compiledModule = EMPTY_MODULE;
  private Class<?> testClass = WarmUpChecks.class;
  private Set<String> propertyNames = Set.of();
  private @Nullable CheckExecution currentExecution;
  private @Nullable LeftoverDetector leftoverDetector;

  private CheckWorker() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (Boolean.getBoolean(CheckProtocol.PREINITIALIZE_PROPERTY)) {
      runWarmUp(reply -> {});
    }
    CheckWorker worker = new CheckWorker();
    ParentConnection parent = ParentConnection.open();
    WarmUpQueue warmUp = new WarmUpQueue(parent);
    try {
      while (true) {
        WorkerMessage request =
            worker.isModuleLoaded() ? parent.receive() : warmUp.receiveRequest();
        if (request.getKind().equals(CheckProtocol.WARM_UP)) {
          warmUp.start(worker.createWarmUpRound(), WARM_UP_ROUNDS);
        } else {
          worker.handleRequest(request, parent);
        }
      }
    } catch (OutOfMemoryError e) {
      Runtime.getRuntime().halt(ParentConnection.EXIT_OUT_OF_MEMORY);
    } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
      parent.abort(e);
    }
  }

  /** Runs the {@link WarmUpChecks} to load the classes that real checks use. */
  public static void runWarmUp(Consumer<WorkerMessage> replyConsumer) throws InterruptedException {
    CheckWorker worker = new CheckWorker();
    for (String method : WarmUpChecks.METHOD_NAMES) {
      worker.runWarmUp(method, replyConsumer);
    }
  }

  private static LauncherSession openSession() {
    return LauncherFactory.openSession(
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableLauncherDiscoveryListenerAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build());
  }

  private void handleRequest(WorkerMessage request, ParentConnection parent)
      throws ClassNotFoundException, InterruptedException {
    switch (request.getKind()) {
      case CheckProtocol.LOAD -> loadModule(request);
      case CheckProtocol.RUN -> {
        LeftoverDetector detector = Objects.requireNonNull(leftoverDetector);
        currentExecution =
            new CheckExecution(compiledModule, parent::send, detector::recordStackOverflow);
        currentExecution.start(
            session.getLauncher(), testClass, request.getText(CheckProtocol.METHOD));
      }
      case CheckProtocol.UNLOAD -> parent.send(unloadModule());
      case CheckProtocol.COLLECT ->
          parent.send(
              toReuseReply(
                  !StackOverflowCounter.hasOverflowed() && loaderTracker.collectLoaders()));
      case CheckProtocol.LOCATE -> Objects.requireNonNull(currentExecution).reportLocation();
      default -> throw new IllegalArgumentException("Unknown request: " + request.getKind());
    }
  }

  private boolean isModuleLoaded() {
    return !testClass.equals(WarmUpChecks.class);
  }

  private List<WarmUpTask> createWarmUpRound() {
    return WarmUpChecks.METHOD_NAMES.stream()
        .<WarmUpTask>map(method -> () -> runWarmUp(method, reply -> {}))
        .toList();
  }

  private void loadModule(WorkerMessage request) throws ClassNotFoundException {
    // Checks read the database URL and the replay token from system properties, as under Maven.
    Map<String, String> requestedProperties = request.getTexts(CheckProtocol.PROPERTIES);
    requestedProperties.forEach(System::setProperty);
    propertyNames = requestedProperties.keySet();
    leftoverDetector = new LeftoverDetector();
    compiledModule = CompiledModule.readFrom(request);
    testClass =
        Class.forName(
            request.getText(CheckProtocol.TEST_CLASS),
            false,
            loaderTracker.track(compiledModule.createClassLoader()));
  }

  private WorkerMessage unloadModule() throws InterruptedException {
    session.close();
    session = openSession();
    ClassLoaderTracker.clearAnnotationCache();
    compiledModule = EMPTY_MODULE;
    testClass = WarmUpChecks.class;
    currentExecution = null;
    propertyNames.forEach(System::clearProperty);
    return toReuseReply(!Objects.requireNonNull(leftoverDetector).hasLeftovers());
  }

  private static WorkerMessage toReuseReply(boolean reusable) {
    return new WorkerMessage(reusable ? CheckProtocol.REUSABLE : CheckProtocol.NOT_REUSABLE);
  }

  private void runWarmUp(String method, Consumer<WorkerMessage> replyConsumer)
      throws InterruptedException {
    new CheckExecution(EMPTY_MODULE, replyConsumer, () -> {})
        .start(session.getLauncher(), WarmUpChecks.class, method)
        .join();
  }
}
