package lockstep.checks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The metadata of a {@link Check}, read from the class file without loading the class.
 *
 * @param method the name of the test method
 * @param step the value of {@link Check#step}
 * @param name the value of {@link Check#name}
 * @param race whether the check explores schedules, and so needs the time limit of a race
 * @param scenario whether the method takes a {@code Race}, and so can be replayed and stepped
 */
public record DeclaredCheck(String method, int step, String name, boolean race, boolean scenario) {
  private static final String CHECK_DESCRIPTOR = "Llockstep/checks/Check;";
  private static final String RACE_METHOD_DESCRIPTOR = "(Llockstep/race/Race;)V";
  private static final String EVALUATION_METHOD_DESCRIPTOR =
      "(Llockstep/checks/BlackBoxEvaluation;)V";

  /** Returns the checks in {@code classFile}, sorted by step and then in source order. */
  public static List<DeclaredCheck> readAll(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
    List<DeclaredCheck> checks = new ArrayList<>();
    for (MethodNode method : type.methods) {
      for (AnnotationNode annotation :
          Objects.requireNonNullElse(method.visibleAnnotations, List.<AnnotationNode>of())) {
        if (annotation.desc.equals(CHECK_DESCRIPTOR)) {
          checks.add(
              new DeclaredCheck(
                  method.name,
                  (Integer) getElementValue(annotation, "step"),
                  (String) getElementValue(annotation, "name"),
                  List.of(RACE_METHOD_DESCRIPTOR, EVALUATION_METHOD_DESCRIPTOR)
                      .contains(method.desc),
                  method.desc.equals(RACE_METHOD_DESCRIPTOR)));
        }
      }
    }
    checks.sort(Comparator.comparingInt(DeclaredCheck::step));
    return List.copyOf(checks);
  }

  private static Object getElementValue(AnnotationNode annotation, String name) {
    // ASM lists names and values alternately.
    int index = annotation.values.get(0).equals(name) ? 1 : 3;
    return annotation.values.get(index);
  }
}
