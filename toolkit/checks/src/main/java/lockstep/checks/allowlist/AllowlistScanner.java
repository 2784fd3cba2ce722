package lockstep.checks.allowlist;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Scans class files for uses of disallowed APIs, without loading them. The scan includes every
 * module class reachable from an exercise, because student code could otherwise call a disallowed
 * API through given code. Class names are internal names (with slashes).
 */
public final class AllowlistScanner {
  private final Function<String, Optional<byte[]>> moduleClasses;
  private final TypeRules rules;
  private final boolean hasLibraries;

  /**
   * Creates a scanner for one course module.
   *
   * @param moduleClasses returns the class file of a main class of the module, or empty for a
   *     library class
   * @param allowedApi additions to the allowlist, as in the manifest key {@code allowed_api}
   * @param libraryLoader finds the classes of the toolkit and of the module's own libraries
   * @param hasLibraries whether the module has libraries of its own, which may act on declarations
   */
  public AllowlistScanner(
      Function<String, Optional<byte[]>> moduleClasses,
      List<String> allowedApi,
      ClassLoader libraryLoader,
      boolean hasLibraries) {
    this.moduleClasses = moduleClasses;
    this.hasLibraries = hasLibraries;
    rules = new TypeRules(moduleClasses, ApiAllowlist.of(allowedApi), libraryLoader);
  }

  /**
   * Returns the violations in {@code rootClasses} and in all module classes reachable from them.
   */
  public List<AllowlistViolation> scanReachableClasses(Collection<String> rootClasses) {
    List<AllowlistViolation> violations = new ArrayList<>();
    Set<String> visited = new HashSet<>(rootClasses);
    Deque<String> queue = new ArrayDeque<>(rootClasses);
    Consumer<String> referenceListener =
        name -> {
          if (visited.add(name)) {
            queue.add(name);
          }
        };
    while (!queue.isEmpty()) {
      Optional<byte[]> classFile = moduleClasses.apply(queue.remove());
      if (classFile.isPresent()) {
        violations.addAll(scanClass(classFile.get(), referenceListener));
        ClassReferences.findReferencedClasses(classFile.get()).forEach(referenceListener);
      }
    }
    return violations;
  }

  /** Passes the classes that only a framework would reach to {@code referenceListener}. */
  private List<AllowlistViolation> scanClass(byte[] classFile, Consumer<String> referenceListener) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
    List<AllowlistViolation> violations = new ArrayList<>();
    if (hasLibraries) {
      violations.addAll(DeclarationScanner.scanDeclarations(rules, type));
      referenceListener.accept(type.name.replaceFirst("[^/]+$", "package-info"));
    }
    JpaRules jpaRules =
        hasLibraries && rules.listsType(JpaRules.ENTITY_MANAGER)
            ? new JpaRules(rules, referenceListener)
            : null;
    for (MethodNode method : type.methods) {
      if ((method.access & Opcodes.ACC_NATIVE) != 0) {
        violations.add(
            new AllowlistViolation(type.name, type.sourceFile, "the native method " + method.name));
      }
      int line = 0;
      for (AbstractInsnNode instruction : method.instructions) {
        line = instruction instanceof LineNumberNode number ? number.line : line;
        List<String> apis = findDisallowedApis(instruction).toList();
        if (apis.isEmpty() && jpaRules != null) {
          apis = jpaRules.findDisallowedArguments(type.name, method, instruction).toList();
        }
        for (String api : apis) {
          violations.add(new AllowlistViolation(type.name, type.sourceFile + ":" + line, api));
        }
      }
    }
    return violations;
  }

  private Stream<String> findDisallowedApis(AbstractInsnNode instruction) {
    return switch (instruction) {
      case MethodInsnNode call -> findDisallowedMember(call.owner, call.name, call.desc);
      case FieldInsnNode field -> findDisallowedMember(field.owner, field.name, field.desc);
      case LdcInsnNode load -> findDisallowedConstant(load.cst);
      // The compiler chooses the bootstrap method; a method reference is among its arguments.
      case InvokeDynamicInsnNode link ->
          Stream.of(link.bsmArgs).flatMap(this::findDisallowedConstant);
      default -> Stream.empty();
    };
  }

  private Stream<String> findDisallowedConstant(Object constant) {
    return switch (constant) {
      case Handle handle ->
          findDisallowedMember(handle.getOwner(), handle.getName(), handle.getDesc());
      case Type type when type.getSort() != Type.METHOD && !rules.allowsType(type) ->
          Stream.of(type.getClassName());
      default -> Stream.empty();
    };
  }

  private Stream<String> findDisallowedMember(String owner, String member, String descriptor) {
    Type type = Type.getObjectType(owner);
    if (!rules.allowsType(type)) {
      return Stream.of(type.getClassName());
    }
    if (type.getSort() == Type.ARRAY || rules.allowsMember(owner, member, descriptor)) {
      return Stream.empty();
    }
    return Stream.of(
        member.equals("<init>")
            ? "a constructor of " + type.getClassName()
            : type.getClassName() + "." + member);
  }
}
