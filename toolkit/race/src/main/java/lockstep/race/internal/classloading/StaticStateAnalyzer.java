package lockstep.race.internal.classloading;

import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Decides whether a class could keep state from one schedule to the next. If that is uncertain, the
 * result is true, which only costs the time to load the class again.
 */
final class StaticStateAnalyzer {
  // A ThreadLocal is stateless here because each schedule has new threads.
  private static final Set<String> STATELESS_TYPES =
      Set.of(
          "java/lang/String",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Boolean",
          "java/lang/Class",
          "java/lang/ThreadLocal",
          "java/math/BigDecimal",
          "java/time/Duration",
          "java/time/Instant",
          "java/time/LocalDate",
          "java/time/LocalDateTime",
          "java/time/format/DateTimeFormatter",
          "java/util/Comparator",
          "java/util/regex/Pattern",
          "lockstep/race/db/Schema",
          "lockstep/support/page/Templates",
          "org/apache/commons/dbutils/QueryRunner");

  private static final Pattern COLLECTION =
      Pattern.compile("L(java/util/(?:List|Set))<L([^<;]+);>;");

  private final Function<String, Optional<ClassNode>> applicationClasses;
  private final Set<String> visited = new HashSet<>();

  private StaticStateAnalyzer(Function<String, Optional<ClassNode>> applicationClasses) {
    this.applicationClasses = applicationClasses;
  }

  static boolean hasStaticState(
      ClassNode type, Function<String, Optional<ClassNode>> applicationClasses) {
    StaticStateAnalyzer analysis = new StaticStateAnalyzer(applicationClasses);
    return type.fields.stream()
        .filter(field -> (field.access & (ACC_STATIC | ACC_SYNTHETIC)) == ACC_STATIC)
        .anyMatch(
            field ->
                !analysis.isConstant(field)
                    && !analysis.isFixedCollection(type, field)
                    && !isPlainLambda(type, field)
                    && !isLineTableOfATemplate(type, field));
  }

  private boolean isConstant(FieldNode field) {
    Type type = Type.getType(field.desc);
    return (field.access & ACC_FINAL) != 0
        && type.getSort() != Type.ARRAY
        && (type.getSort() != Type.OBJECT || isImmutable(type.getInternalName()));
  }

  private boolean isImmutable(String name) {
    if (STATELESS_TYPES.contains(name) || !visited.add(name)) {
      return true;
    }
    boolean immutable = applicationClasses.apply(name).filter(this::hasOnlyConstants).isPresent();
    if (!immutable) {
      visited.remove(name);
    }
    return immutable;
  }

  private boolean hasOnlyConstants(ClassNode type) {
    boolean noSubclassAddsState = (type.access & ACC_FINAL) != 0;
    boolean inheritsNoState =
        (type.access & ACC_ENUM) != 0
            || List.of("java/lang/Object", "java/lang/Record").contains(type.superName);
    return noSubclassAddsState
        && inheritsNoState
        && type.fields.stream()
            .filter(field -> (field.access & ACC_STATIC) == 0)
            .allMatch(this::isConstant);
  }

  /** Such as {@code List<String> LABELS = List.of("Home", "Work")}. */
  private boolean isFixedCollection(ClassNode type, FieldNode field) {
    Matcher collection = COLLECTION.matcher(String.valueOf(field.signature));
    return collection.matches()
        && isImmutable(collection.group(2))
        && isOnlySetFrom(
            type,
            field,
            source ->
                source instanceof MethodInsnNode call
                    && call.owner.equals(collection.group(1))
                    && call.name.equals("of"));
  }

  private static boolean isLineTableOfATemplate(ClassNode type, FieldNode field) {
    return field.name.equals("JTE_LINE_INFO") && type.name.contains("/jte/");
  }

  private static boolean isPlainLambda(ClassNode type, FieldNode field) {
    return isOnlySetFrom(
        type,
        field,
        source -> source instanceof InvokeDynamicInsnNode lambda && lambda.desc.startsWith("()"));
  }

  private static boolean isOnlySetFrom(
      ClassNode type, FieldNode field, Predicate<AbstractInsnNode> source) {
    if ((field.access & ACC_FINAL) == 0) {
      return false;
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == PUTSTATIC
            && instruction instanceof FieldInsnNode store
            && store.name.equals(field.name)
            && !source.test(store.getPrevious())) {
          return false;
        }
      }
    }
    return true;
  }
}
