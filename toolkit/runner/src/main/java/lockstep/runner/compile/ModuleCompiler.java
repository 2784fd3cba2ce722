package lockstep.runner.compile;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleLibraries;
import lockstep.course.ModuleSources;
import lockstep.runner.process.ToolkitClassPath;
import lockstep.runner.process.WorkerJvmConfig;

/** Compiles modules in a worker JVM, which is started on the first cache miss. Thread-safe. */
public final class ModuleCompiler implements AutoCloseable {
  // Javac's live data is about a third of this. A larger heap only delays garbage collection.
  private static final int HEAP_MEGABYTES = 128;

  private final Path cacheDirectory;
  private final boolean writesCache;
  private final CompileWorkerClient javac;
  private final Map<String, IncrementalCompiler> compilersByModule = new ConcurrentHashMap<>();
  private final Map<List<?>, AllowlistChecker> allowlistsByRules = new ConcurrentHashMap<>();

  public ModuleCompiler(Course course) {
    this(course, true);
  }

  private ModuleCompiler(Course course, boolean writesCache) {
    this.writesCache = writesCache;
    cacheDirectory = course.root().resolve(CourseLayout.STATE_DIRECTORY).resolve("cache/classes");
    javac =
        new CompileWorkerClient(
            WorkerJvmConfig.forCourse(course.root()).withHeapMegabytes(HEAP_MEGABYTES));
  }

  /** Creates a compiler that writes nothing to the disk cache, for grading submissions. */
  public static ModuleCompiler createWithReadOnlyCache(Course course) {
    return new ModuleCompiler(course, false);
  }

  /** Starts and warms up the worker in the background. */
  public void warmUp() {
    javac.warmUp();
  }

  /**
   * Builds the module for one exercise. Errors in files that it does not use are ignored.
   *
   * @param testClasses the qualified names of the test classes to compile
   */
  public BuildResult build(
      ModuleSources sources, ExerciseDefinition exercise, List<String> testClasses)
      throws InterruptedException {
    List<String> requiredPaths =
        Stream.concat(Stream.of(exercise), sources.module().getPrerequisites(exercise).stream())
            .flatMap(definition -> sources.getPaths(definition).stream())
            .toList();
    return createBuild(sources, requiredPaths).run(testClasses);
  }

  /**
   * Builds the whole module. An error in any file fails the build.
   *
   * @param testClasses the qualified names of the test classes to compile
   */
  public BuildResult build(ModuleSources sources, List<String> testClasses)
      throws InterruptedException {
    List<String> requiredPaths =
        sources.module().exercises().stream()
            .flatMap(definition -> sources.getPaths(definition).stream())
            .toList();
    return createBuild(sources, requiredPaths).disableExclusion().run(testClasses);
  }

  @Override
  public void close() {
    javac.close();
  }

  private ModuleBuild createBuild(ModuleSources sources, Collection<String> requiredPaths)
      throws InterruptedException {
    String moduleName = sources.module().name();
    ModuleLibraries libraries = ModuleLibraries.of(sources.module());
    String libraryVersion = libraries.computeVersion();
    List<Path> jars = libraries.resolveJars();
    IncrementalCompiler compiler =
        compilersByModule.computeIfAbsent(
            moduleName + libraryVersion,
            key ->
                new IncrementalCompiler(
                    javac,
                    new CompiledSourceCache(
                        cacheDirectory.resolve(moduleName),
                        ToolkitClassPath.computeVersion() + libraryVersion,
                        writesCache),
                    jars));
    List<String> allowedApi = sources.module().allowedApi();
    AllowlistChecker allowlist =
        allowlistsByRules.computeIfAbsent(
            List.of(allowedApi, jars), key -> new AllowlistChecker(allowedApi, jars));
    return new ModuleBuild(compiler, allowlist, sources, requiredPaths);
  }
}
