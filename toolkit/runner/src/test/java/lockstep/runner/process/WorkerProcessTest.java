package lockstep.runner.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import lockstep.io.LockstepException;
import lockstep.runner.process.WorkerFailureException.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerProcessTest {
  private static final Duration CPU_LIMIT = Duration.ofSeconds(10);

  static final class SampleWorker {
    public static void main(String[] arguments) throws InterruptedException {
      ParentConnection parent = ParentConnection.open();
      parent.send(
          new WorkerMessage(Locale.getDefault() + " " + TimeZone.getDefault().getID())
              .putTexts("environment", System.getenv()));
      parent.receive();
      System.exit(0);
    }
  }

  static final class LoopingWorker {
    public static void main(String[] arguments) throws InterruptedException {
      ParentConnection parent = ParentConnection.open();
      parent.receive();
      while (true) {
        Thread.onSpinWait();
      }
    }
  }

  /** Without a measurement, the test has the conditions of macOS. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void loopIsDistinguishedFromWait(boolean parentCanMeasureCpuTime) {
    try (WorkerProcess worker =
        WorkerProcess.start(
            WorkerJvmConfig.createDefault(),
            LoopingWorker.class,
            handle -> handle.info().totalCpuDuration().filter(time -> parentCanMeasureCpuTime))) {
      assertThatThrownBy(() -> worker.receive(CPU_LIMIT, Duration.ofSeconds(2)))
          .hasFieldOrPropertyWithValue("reason", Reason.IDLE)
          .hasMessageContaining("ms of CPU time");

      worker.send(new WorkerMessage("loop"));

      assertThatThrownBy(() -> worker.receive(Duration.ofSeconds(1)))
          .hasFieldOrPropertyWithValue("reason", Reason.CPU_LIMIT_EXCEEDED);
    }
  }

  @Test
  void workerHasFixedSettingsAndItsExitIsDetected() throws Exception {
    try (WorkerProcess worker =
        WorkerProcess.start(WorkerJvmConfig.createDefault(), SampleWorker.class)) {
      WorkerMessage settings = worker.receive(CPU_LIMIT);
      worker.send(new WorkerMessage("exit"));

      assertThat(settings.getKind()).isEqualTo("en_US UTC");
      assertThat(settings.getTexts("environment")).doesNotContainKeys("PATH", "HOME");
      assertThat(
              catchThrowableOfType(WorkerFailureException.class, () -> worker.receive(CPU_LIMIT))
                  .getReason())
          .isEqualTo(Reason.TERMINATED);
    }
  }

  @Test
  void workerExitsWhenParentClosesPipe() throws Exception {
    Process process =
        WorkerJvmConfig.createDefault().createProcessBuilder(SampleWorker.class).start();
    try {
      process.getOutputStream().close();

      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void jvmStartupFailureIsAnInternalError() {
    try (WorkerProcess worker =
        WorkerProcess.start(
            WorkerJvmConfig.createDefault().withOptions(List.of("-XX:+NoSuch")),
            SampleWorker.class)) {
      assertThatThrownBy(() -> worker.receive(CPU_LIMIT))
          .isInstanceOf(LockstepException.class)
          .hasMessageContaining("NoSuch");
    }
  }

  @Test
  void cpuLimitIsIndependentOfSystemLoad() {
    assertThat(simulateUntilTimeout(100)).isEqualTo("CPU_LIMIT_EXCEEDED after 10 s of CPU");
    assertThat(simulateUntilTimeout(5)).isEqualTo("CPU_LIMIT_EXCEEDED after 10 s of CPU");
    assertThat(simulateUntilTimeout(0)).isEqualTo("IDLE after 0 s of CPU");
  }

  private static String simulateUntilTimeout(int cpuPercent) {
    CpuTimeMonitor monitor = new CpuTimeMonitor(CPU_LIMIT, WorkerProcess.DEFAULT_IDLE_TIMEOUT);
    Duration cpuTime = Duration.ZERO;
    try {
      while (true) {
        cpuTime =
            cpuTime.plus(CpuTimeMonitor.POLL_INTERVAL.multipliedBy(cpuPercent).dividedBy(100));
        monitor.recordSample(Optional.of(cpuTime));
      }
    } catch (WorkerFailureException timeout) {
      return timeout.getReason() + " after " + cpuTime.toSeconds() + " s of CPU";
    }
  }
}
