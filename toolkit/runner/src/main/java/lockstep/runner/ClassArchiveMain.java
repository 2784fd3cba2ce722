package lockstep.runner;

import java.io.IOException;
import lockstep.runner.compile.CompileWorker;
import lockstep.runner.process.ParentConnection;
import lockstep.runner.worker.CheckWorker;

/** The training run for the class archive: runs both workers' warm-up code and exits. */
final class ClassArchiveMain {
  private ClassArchiveMain() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    ParentConnection.open();
    CompileWorker.runWarmUp();
    CheckWorker.runWarmUp(result -> {});
    System.exit(0);
  }
}
