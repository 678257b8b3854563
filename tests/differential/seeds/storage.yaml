apiVersion: v1
kind: PersistentVolume
metadata: {name: glusterfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  glusterfs: {endpoints: gluster, path: data, endpointsNamespace: storage}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: nfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  nfs: {server: nfs.example.com, path: /exports}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: iscsi}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  iscsi: {targetPortal: "san.example.com:3260", iqn: "iqn.2001-04.com.example:disk", lun: 1, initiatorName: eui.0123456789ABCDEF, chapAuthSession: true, secretRef: {name: chap}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: cinder}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  cinder: {volumeID: vol-1, secretRef: {name: cinder, namespace: storage}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: flexvolume}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  flexVolume: {driver: example.com/lvm, options: {size: large}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: azurefile}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  azureFile: {secretName: azure, shareName: data, secretNamespace: storage}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: storageos}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  storageos: {volumeName: data, volumeNamespace: lab, secretRef: {name: storageos, namespace: storage}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: hostpath}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  hostPath: {path: /mnt/data, type: Directory}
  persistentVolumeReclaimPolicy: Recycle
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  local: {path: /mnt/ssd}
  storageClassName: local
  volumeMode: Block
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]
          matchFields: [{key: metadata.name, operator: In, values: [node-1]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: csi}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  csi:
    driver: csi.example.com
    volumeHandle: vol-1
    controllerPublishSecretRef: {name: csi, namespace: storage}
    controllerExpandSecretRef: {name: csi, namespace: storage}
    nodeStageSecretRef: {name: csi, namespace: storage}
    nodePublishSecretRef: {name: csi, namespace: storage}
    nodeExpandSecretRef: {name: csi, namespace: storage}
  volumeAttributesClassName: fast
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  resources: {requests: {storage: 10Gi}, limits: {storage: 20Gi}}
  selector: {matchLabels: {tier: ssd}, matchExpressions: [{key: zone, operator: In, values: [a]}]}
  storageClassName: fast
  volumeAttributesClassName: gold
  volumeMode: Filesystem
  volumeName: disk
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: clone}
spec:
  accessModes: [ReadWriteOncePod]
  resources: {requests: {storage: 10Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: data}
  dataSourceRef: {kind: PersistentVolumeClaim, name: data}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
parameters: {type: ssd}
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
mountOptions: [noatime]
allowedTopologies:
  - matchLabelExpressions: [{key: zone, values: [a, b]}, {key: rack, values: [r1]}]
  - matchLabelExpressions: [{key: zone, values: [c]}]
