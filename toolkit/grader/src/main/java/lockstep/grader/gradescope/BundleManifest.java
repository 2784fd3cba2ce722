package lockstep.grader.gradescope;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import lockstep.course.Course;
import lockstep.grader.execution.Assignment;
import lockstep.io.VersionedJson;

/** The JSON file in a bundle that lists the ids of the graded exercises. */
record BundleManifest(int format, List<String> exercises) {
  static final String FILE_NAME = "lockstep-autograder.json";

  static Assignment loadAssignment(Path bundleDirectory) throws IOException {
    BundleManifest manifest =
        VersionedJson.read(bundleDirectory.resolve(FILE_NAME), BundleManifest.class);
    Course course = Course.load(bundleDirectory);
    return new Assignment(course, manifest.exercises().stream().map(course::getExercise).toList());
  }
}
