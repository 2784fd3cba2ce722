package lockstep.benchmark;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;

/** Measures the latency and memory of watch mode and the lecture server over many saves. */
record EnduranceBenchmark(TemporaryCheckout checkout) {
  private static final int SAVE_COUNT = 500;
  private static final int BATCH_SIZE = 10;

  void measureRepeatedSaves(ExerciseDefinition exercise) throws IOException, InterruptedException {
    ModuleSources solutions = ModuleSources.readSolutions(checkout.course.getModuleOf(exercise));
    try (WatchModeProcess watchProcess = new WatchModeProcess(checkout, List.of(exercise))) {
      watchProcess.showStarterFailure(exercise);
      watchProcess.awaitWarmUp();
      reportLatencyAndMemory(
          "watch",
          watchProcess.process,
          () -> watchProcess.measureSaveToVerdict(exercise, solutions, /* expectPass= */ true));
    }
    LectureBenchmark lectureBenchmark = new LectureBenchmark(checkout);
    try (ChildProcess server = lectureBenchmark.startLectureServer()) {
      URI address = LectureBenchmark.readServerAddress(server);
      reportLatencyAndMemory(
          "lecture", server, () -> lectureBenchmark.measureSaveToPage(server, address));
    }
  }

  private static void reportLatencyAndMemory(
      String name, ChildProcess process, WallTimes.TimeSampler save)
      throws IOException, InterruptedException {
    for (int saveCount = BATCH_SIZE; saveCount <= SAVE_COUNT; saveCount += BATCH_SIZE) {
      double millis = WallTimes.computeMedian(BATCH_SIZE, save);
      if (saveCount == BATCH_SIZE || saveCount % 100 == 0) {
        System.out.printf(
            "%-7s after %3d saves %5.0f ms %5d MB%n",
            name, saveCount, millis, process.getResidentMegabytes());
      }
    }
  }
}
