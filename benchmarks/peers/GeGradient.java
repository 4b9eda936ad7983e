import cc.mallet.fst.CRF;
import cc.mallet.fst.semi_supervised.CRFOptimizableByGE;
import cc.mallet.fst.semi_supervised.StateLabelMap;
import cc.mallet.fst.semi_supervised.constraints.GEConstraint;
import cc.mallet.fst.semi_supervised.constraints.OneLabelKLGEConstraints;
import cc.mallet.types.*;
import java.nio.file.*;
import java.util.*;

/** Prints the best time, in seconds, of MALLET's GE loss and gradient: FEATURES TARGETS. */
public class GeGradient {
    public static void main(String[] args) throws Exception {
        Alphabet features = new Alphabet();
        LabelAlphabet labels = new LabelAlphabet();
        for (int n = 0; n < 5; n++) labels.lookupIndex("L" + n);
        InstanceList data = new InstanceList(features, labels);
        for (String sequence : Files.readAllLines(Path.of(args[0]))) {
            String[] words = sequence.split("\t");
            FeatureVector[] vectors = new FeatureVector[words.length];
            for (int t = 0; t < words.length; t++) {
                int[] indices = Arrays.stream(words[t].split(" ")).mapToInt(features::lookupIndex).toArray();
                vectors[t] = new FeatureVector(features, indices);
            }
            data.add(new Instance(new FeatureVectorSequence(vectors), new LabelSequence(labels, new int[words.length]), null, null));
        }
        OneLabelKLGEConstraints constraints = new OneLabelKLGEConstraints();
        for (String line : Files.readAllLines(Path.of(args[1]))) {
            String[] cells = line.split(" ");
            double[] target = Arrays.stream(cells).skip(1).mapToDouble(Double::parseDouble).toArray();
            constraints.addConstraint(features.lookupIndex(cells[0]), target, 1);
        }
        CRF crf = new CRF(features, labels);
        crf.addFullyConnectedStatesForThreeQuarterLabels(data);
        crf.setWeightsDimensionDensely();
        ArrayList<GEConstraint> all = new ArrayList<>(List.of(constraints));
        CRFOptimizableByGE loss = new CRFOptimizableByGE(crf, all, data, new StateLabelMap(labels, true), 1);
        double[] gradient = new double[loss.getNumParameters()];
        double best = Double.MAX_VALUE;
        for (int run = 0; run < 6; run++) {
            loss.setParameter(0, run * 0.01);
            long start = System.nanoTime();
            loss.getValue();
            loss.getValueGradient(gradient);
            best = Math.min(best, (System.nanoTime() - start) / 1e9);
        }
        System.out.println(best);
        System.exit(0);
    }
}
