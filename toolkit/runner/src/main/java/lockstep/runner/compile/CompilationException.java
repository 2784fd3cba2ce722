package lockstep.runner.compile;

import java.util.Map;

/** Compilation failed. Holds the compiler's messages by source path. */
final class CompilationException extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient Map<String, String> errorsByPath;

  CompilationException(Map<String, String> errorsByPath) {
    super(String.join("\n", errorsByPath.values()), null, false, false);
    this.errorsByPath = errorsByPath;
  }

  Map<String, String> getErrorsByPath() {
    return errorsByPath;
  }
}
