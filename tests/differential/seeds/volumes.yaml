apiVersion: v1
kind: Pod
metadata: {name: back-ends}
spec:
  serviceAccountName: default
  containers: [{name: app, image: registry.example.com/app:1.0}]
  volumes:
    - name: hostpath
      hostPath: {path: /mnt/data, type: Directory}
    - name: gcepersistentdisk
      gcePersistentDisk: {pdName: disk, partition: 1}
    - name: awselasticblockstore
      awsElasticBlockStore: {volumeID: vol-1, partition: 1}
    - name: glusterfs
      glusterfs: {endpoints: gluster, path: data}
    - name: flocker
      flocker: {datasetName: data}
    - name: nfs
      nfs: {server: nfs.example.com, path: /exports}
    - name: rbd
      rbd: {monitors: ["ceph.example.com:6789"], image: data}
    - name: quobyte
      quobyte: {registry: "a.example.com:7861,b.example.com:7861", volume: data, tenant: lab}
    - name: cephfs
      cephfs: {monitors: ["ceph.example.com:6789"], secretRef: {name: ceph}}
    - name: iscsi
      iscsi: {targetPortal: "san.example.com:3260", iqn: "iqn.2001-04.com.example:disk", lun: 1, initiatorName: eui.0123456789ABCDEF, chapAuthSession: true, secretRef: {name: chap}}
    - name: cinder
      cinder: {volumeID: vol-1, secretRef: {name: cinder}}
    - name: fc
      fc: {targetWWNs: ["500a0982991b8dc5"], lun: 2}
    - name: flexvolume
      flexVolume: {driver: example.com/lvm, options: {size: large}}
    - name: azurefile
      azureFile: {secretName: azure, shareName: data}
    - name: vspherevolume
      vsphereVolume: {volumePath: data.vmdk}
    - name: photonpersistentdisk
      photonPersistentDisk: {pdID: disk}
    - name: portworxvolume
      portworxVolume: {volumeID: vol-1}
    - name: azuredisk
      azureDisk: {diskName: disk, diskURI: /subscriptions/1/disks/disk, kind: Managed, cachingMode: ReadOnly}
    - name: scaleio
      scaleIO: {gateway: "https://gateway.example.com", system: lab, volumeName: data, secretRef: {name: scaleio}}
    - name: storageos
      storageos: {volumeName: data, volumeNamespace: lab, secretRef: {name: storageos}}
---
apiVersion: v1
kind: Pod
metadata: {name: files}
spec:
  serviceAccountName: default
  containers: [{name: app, image: registry.example.com/app:1.0}]
  volumes:
    - {name: plain}
    - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
    - {name: git, gitRepo: {repository: "https://example.com/app.git", directory: src}}
    - {name: claim, persistentVolumeClaim: {claimName: data}}
    - {name: inline, csi: {driver: csi.example.com, nodePublishSecretRef: {name: csi}}}
    - {name: model, image: {reference: "registry.example.com/model:1.0", pullPolicy: Always}}
    - name: secret
      secret: {secretName: keys, defaultMode: 256, items: [{key: a, path: keys/a, mode: 256}]}
    - name: config
      configMap: {name: settings, defaultMode: 420, items: [{key: a, path: conf/a, mode: 420}]}
    - name: about
      downwardAPI:
        defaultMode: 420
        items:
          - {path: labels, mode: 420, fieldRef: {apiVersion: v1, fieldPath: metadata.labels}}
          - {path: team, fieldRef: {fieldPath: "metadata.annotations['example.com/team']"}}
          - {path: cpu, resourceFieldRef: {containerName: app, resource: limits.cpu, divisor: 1m}}
          - {path: memory, resourceFieldRef: {containerName: app, resource: requests.memory, divisor: 1Mi}}
    - name: all
      projected:
        defaultMode: 420
        sources:
          - secret: {name: keys, items: [{key: a, path: a}]}
          - configMap: {name: settings, items: [{key: b, path: b}]}
          - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
          - serviceAccountToken: {path: token, audience: vault, expirationSeconds: 600}
          - clusterTrustBundle: {name: roots, path: roots.pem}
    - name: cache
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {app: cache}, annotations: {example.com/team: vision}}
          spec:
            accessModes: [ReadWriteOncePod]
            resources: {requests: {storage: 1Gi}}
            dataSource: {apiGroup: example.com, kind: Dataset, name: images}
