package lockstep.stage.limits;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import lockstep.runner.compile.CompiledModule;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Inserts calls to {@link ExecutionLimiter#checkCurrentThread} into a module's main classes. */
public final class LimitCheckInstrumenter {
  private static final String LIMITER_CLASS_NAME = Type.getInternalName(ExecutionLimiter.class);

  private LimitCheckInstrumenter() {}

  /**
   * Returns a copy of {@code compiledModule} with a limit check at each method entry and before
   * each backward jump.
   */
  public static CompiledModule instrumentClasses(CompiledModule compiledModule) {
    Map<String, byte[]> instrumented = new HashMap<>(compiledModule.mainClasses());
    instrumented.replaceAll((name, classFile) -> instrumentClasses(classFile));
    return new CompiledModule(
        instrumented,
        compiledModule.testClasses(),
        compiledModule.resources(),
        compiledModule.libraries());
  }

  private static byte[] instrumentClasses(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new LimitCheckVisitor(
                super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        },
        0);
    return writer.toByteArray();
  }

  private static final class LimitCheckVisitor extends MethodVisitor {
    private final Set<Label> visitedLabels = new HashSet<>();
    private final Label entryLabel = new Label();
    private boolean entryHasLine;

    LimitCheckVisitor(MethodVisitor delegate) {
      super(Opcodes.ASM9, delegate);
    }

    // The entry check covers loops inside the JDK, such as a stream that calls a lambda of the
    // module.
    @Override
    public void visitCode() {
      super.visitCode();
      super.visitLabel(entryLabel);
      insertLimitCheck();
    }

    // Assigns the method's first line number to the entry check, for stack traces.
    @Override
    public void visitLineNumber(int line, Label start) {
      if (!entryHasLine) {
        entryHasLine = true;
        super.visitLineNumber(line, entryLabel);
      }
      super.visitLineNumber(line, start);
    }

    @Override
    public void visitLabel(Label label) {
      visitedLabels.add(label);
      super.visitLabel(label);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      if (visitedLabels.contains(target)) {
        insertLimitCheck();
      }
      super.visitJumpInsn(opcode, target);
    }

    private void insertLimitCheck() {
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, LIMITER_CLASS_NAME, "checkCurrentThread", "()V", false);
    }
  }
}
