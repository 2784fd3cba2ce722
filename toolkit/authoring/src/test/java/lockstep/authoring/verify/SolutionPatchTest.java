package lockstep.authoring.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import org.junit.jupiter.api.Test;

class SolutionPatchTest {
  @Test
  void appliesOffsetHunksAfterAHunkThatRemovesLines() {
    Course course = Course.load(Path.of("../runner/src/test/course"));
    ExerciseDefinition exercise = course.getExercise("1.1");
    String path = exercise.getPaths().getFirst();
    String diff = "--- a\n+++ b\n@@ -1,4 +1,2 @@\n a\n-b\n-c\n d\n@@ -6,2 +4,2 @@\n-f\n+F\n end";
    SolutionPatch patch =
        new SolutionPatch(exercise, "", "", List.of(), Map.of(path, diff.lines().toList()));

    ModuleSources patched =
        patch.applyTo(
            ModuleSources.readSolutions(course.getModule("1"))
                .withSource(path, "new\na\nb\nc\nd\ne\nf\nend\n"));

    assertThat(patched.texts().get(path)).isEqualTo("new\na\nd\ne\nF\nend\n");
  }
}
