package lockstep.runner.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import lockstep.runner.warmup.WarmUpChecks;
import org.junit.jupiter.api.Test;

class CheckWorkerTest {
  /** A warm-up check that failed would omit its remaining classes from the class archive. */
  @Test
  void allWarmUpChecksPass() throws InterruptedException {
    PrintStream out = System.out;
    PrintStream err = System.err;
    List<String> results = new ArrayList<>();
    try {
      CheckWorker.runWarmUp(
          reply -> results.add(reply.getKind() + reply.getText(CheckProtocol.MESSAGE)));
    } finally {
      System.setOut(out);
      System.setErr(err);
    }

    assertThat(results).hasSameSizeAs(WarmUpChecks.METHOD_NAMES).containsOnly(CheckProtocol.PASSED);
  }
}
