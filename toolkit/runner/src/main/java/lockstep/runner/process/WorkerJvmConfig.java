package lockstep.runner.process;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The configuration of a worker JVM: this JVM's executable and class path, a fixed locale, time
 * zone and charset, and a minimal environment.
 *
 * @param wrapperCommand a command prefix, such as a sandbox; empty to run Java directly
 * @param inheritedVariables the names of the environment variables that the worker inherits
 */
public record WorkerJvmConfig(
    List<String> wrapperCommand,
    List<String> options,
    int heapMegabytes,
    Set<String> inheritedVariables) {

  private static final List<String> DEFAULT_OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          // Caches hold soft references to old class loaders, which would otherwise be cleared only
          // when the heap is almost full.
          "-XX:SoftRefLRUPolicyMSPerMB=0",
          "-XX:MaxMetaspaceSize=256m",
          "-XX:MaxDirectMemorySize=64m",
          "-XX:-OmitStackTraceInFastThrow",
          // Standard output is reserved for messages.
          "-XX:+DisplayVMOutputToStderr",
          "-Xlog:disable",
          // A finalizer would run one exercise's code during the checks of another.
          "--finalization=disabled",
          "-ea",
          "-Duser.language=en",
          "-Duser.country=US",
          "-Duser.timezone=UTC",
          "-Dfile.encoding=UTF-8",
          // H2 would deserialize any bytes that a query casts to JAVA_OBJECT.
          "-Djdk.serialFilter=!*");

  // The first three select the charset for file names. Windows needs SystemRoot to open a socket.
  private static final Set<String> REQUIRED_VARIABLES =
      Set.of("LC_ALL", "LC_CTYPE", "LANG", "SystemRoot", "TEMP", "TMP");

  /** Returns the default configuration, with the course's {@link ClassArchive} if it exists. */
  public static WorkerJvmConfig forCourse(Path courseRoot) {
    return createDefault().withOptions(new ClassArchive(courseRoot).getJvmOptions());
  }

  static WorkerJvmConfig createDefault() {
    return new WorkerJvmConfig(List.of(), DEFAULT_OPTIONS, 256, REQUIRED_VARIABLES);
  }

  public WorkerJvmConfig withWrapperCommand(List<String> command) {
    return new WorkerJvmConfig(command, options, heapMegabytes, inheritedVariables);
  }

  public WorkerJvmConfig withOptions(List<String> additionalOptions) {
    List<String> merged = Stream.concat(options.stream(), additionalOptions.stream()).toList();
    return new WorkerJvmConfig(wrapperCommand, merged, heapMegabytes, inheritedVariables);
  }

  public WorkerJvmConfig withHeapMegabytes(int megabytes) {
    return new WorkerJvmConfig(wrapperCommand, options, megabytes, inheritedVariables);
  }

  public WorkerJvmConfig withInheritedVariable(String variable) {
    List<String> merged = Stream.concat(inheritedVariables.stream(), Stream.of(variable)).toList();
    return new WorkerJvmConfig(wrapperCommand, options, heapMegabytes, Set.copyOf(merged));
  }

  ProcessBuilder createProcessBuilder(Class<?> mainClass) {
    List<String> command = new ArrayList<>(wrapperCommand);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-Xms48m", "-Xmx" + heapMegabytes + "m"));
    command.addAll(List.of("-cp", ToolkitClassPath.toArgument(), mainClass.getName()));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder
        .environment()
        .keySet()
        .removeIf(name -> inheritedVariables.stream().noneMatch(name::equalsIgnoreCase));
    return builder;
  }
}
