package lockstep.runner.worker;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Reads the JVM's own count of stack overflows. It includes those that code has caught, and
 * excludes a {@code StackOverflowError} that a check throws to inject a failure.
 */
final class StackOverflowCounter {
  private StackOverflowCounter() {}

  /** Also returns true if the JVM does not provide the count. */
  static boolean hasOverflowed() {
    try {
      ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
      Object report =
          ManagementFactory.getPlatformMBeanServer().invoke(commands, "vmInfo", null, null);
      return report.toString().contains("StackOverflowErrors=");
    } catch (JMException unsupported) {
      return true;
    }
  }
}
